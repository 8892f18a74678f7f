import { createHash } from 'node:crypto';
import { queueUrl } from '../../../lib/local/blueprint.js';

export const REGION = 'us-east-1';
const ACCOUNT = '000000000000';
const PSEUDO = {
  'AWS::AccountId': ACCOUNT,
  'AWS::Partition': 'aws',
  'AWS::URLSuffix': 'amazonaws.com',
};

export const formatArn = (service, resource, region = REGION) => `arn:aws:${service}:${region}:${ACCOUNT}:${resource}`;

/** A stack without a region of its own is taken to be in `REGION`. */
const getRegion = ({ environment }) => environment.split('/').at(-1).replace('unknown-region', REGION);

const readPseudo = (name, stack) => (name === 'AWS::Region' ? getRegion(stack) : PSEUDO[name]);

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** What `Ref` and `Fn::GetAtt` give for a resource of each type. Unless it is listed, `Ref` gives the name. */
const ATTRIBUTES = {
  'AWS::CloudFront::Distribution': (name, _, edgeHost) => ({
    DomainName: name.includes('-EdgeDistribution') ? edgeHost : `${name.slice(-8).toLowerCase()}.cloudfront.net`,
  }),
  'AWS::CloudFront::Function': (name) => ({ FunctionARN: formatArn('cloudfront', `function/${name}`, ''), Name: name }),
  // No emulator exists, so the real client meets a closed port and the function falls back to DynamoDB.
  'AWS::DAX::Cluster': (name) => ({
    Arn: formatArn('dax', `cache/${name}`),
    ClusterDiscoveryEndpointURL: 'daxs://127.0.0.1:9',
  }),
  'AWS::EC2::SecurityGroup': (name) => ({ GroupId: name }),
  'AWS::Events::Rule': (name) => ({ Arn: formatArn('events', `rule/${name}`) }),
  'AWS::IAM::Role': (name) => ({ Arn: formatArn('iam', `role/${name}`, '') }),
  'AWS::Kinesis::Stream': (name) => ({ Arn: formatArn('kinesis', `stream/${name}`) }),
  'AWS::KMS::Key': (name) => ({ Arn: formatArn('kms', `key/${name}`) }),
  'AWS::Lambda::Function': (name, region) => ({ Arn: formatArn('lambda', `function:${name}`, region) }),
  'AWS::Logs::LogGroup': (name, region) => ({ Arn: formatArn('logs', `log-group:${name}:*`, region) }),
  'AWS::S3::Bucket': (name) => ({ Arn: `arn:aws:s3:::${name}` }),
  'AWS::SecretsManager::Secret': (name, region, _, { Name = name }) => ({
    Ref: formatArn('secretsmanager', `secret:${Name}-AbCdEf`, region),
  }),
  'AWS::SQS::Queue': (name) => ({ Ref: queueUrl(name), Arn: formatArn('sqs', name), QueueName: name }),
  'AWS::WAFv2::WebACL': (name) => ({ Arn: formatArn('wafv2', `global/webacl/${name}/1`) }),
};

/** Stands for the value that Secrets Manager would generate. */
export const secretValue = (arn) => createHash('sha1').update(arn).digest('hex');

/** Stacks in different regions may have one name. */
const nameResource = (stack, logicalId) =>
  [stack.name, ...(getRegion(stack) === REGION ? [] : [getRegion(stack)]), logicalId].join('-');

/** What CloudFormation would make of `stacks`: resources with names, attributes and evaluated properties. */
export class Deployment {
  #resources;

  constructor(stacks, edgeHost) {
    this.stacks = Object.values(stacks);
    this.#resources = this.stacks.flatMap((stack) =>
      Object.entries(stack.template.Resources).map(([logicalId, { Type: type, Properties = {} }]) => {
        const [name, region] = [nameResource(stack, logicalId), getRegion(stack)];
        const evaluate = () => this.#evaluate(Properties, stack);
        return {
          ...{ stack, region, type, name, Ref: name, ...ATTRIBUTES[type]?.(name, region, edgeHost, Properties) },
          get properties() {
            return evaluate();
          },
        };
      }),
    );
  }

  all(type) {
    return this.#resources.filter((resource) => resource.type === `AWS::${type}`);
  }

  /** The resource that a `Ref` or an ARN stands for. */
  find(id) {
    return this.#resources.find(({ Ref, Arn }) => id !== undefined && (Ref === id || Arn === id));
  }

  output(key) {
    return this.#output((name) => name === key, key);
  }

  #output(matches, label, stacks = this.stacks) {
    for (const stack of stacks) {
      const found = Object.entries(stack.template.Outputs ?? {}).find(([name, output]) => matches(name, output));
      if (found) return this.#evaluate(found[1].Value, stack);
    }
    throw new Error(`No stack has the output ${label}.`);
  }

  #attribute(stack, logicalId, attribute) {
    const value = this.#resources.find(({ name }) => name === nameResource(stack, logicalId))?.[attribute];
    if (value === undefined) throw new Error(`${stack.name} has no ${logicalId}.${attribute}.`);
    return value;
  }

  /** CloudFormation reads a secret only in the stack's own region. */
  #resolveSecrets(text, stack) {
    return text.replace(/\{\{resolve:secretsmanager:([^{]+?):SecretString:::\}\}/g, (_, id) => {
      const secret = this.all('SecretsManager::Secret').find(
        ({ Ref }) => Ref === id || Ref.endsWith(`:secret:${id}-AbCdEf`),
      );
      const regions = [secret?.region, ...(secret?.properties.ReplicaRegions ?? []).map(({ Region }) => Region)];
      if (!regions.includes(getRegion(stack))) throw new Error(`${stack.name} cannot read the secret ${id}.`);
      return secretValue(secret.Ref);
    });
  }

  #evaluate(node, stack) {
    if (typeof node === 'string') return this.#resolveSecrets(node, stack);
    if (Array.isArray(node)) return node.map((item) => this.#evaluate(item, stack));
    if (typeof node !== 'object') return node;
    const evaluated = mapValues(node, (value) => this.#evaluate(value, stack));
    const [[key, argument] = ['']] = Object.entries(evaluated);
    switch (key) {
      case 'Ref':
        return readPseudo(argument, stack) ?? this.#attribute(stack, argument, 'Ref');
      case 'Fn::GetAtt':
        return this.#attribute(stack, ...argument);
      case 'Fn::Sub':
        return argument.replace(/\$\{(.+?)\}/g, (_, name) => readPseudo(name, stack));
      case 'Fn::GetStackOutput': {
        const { StackName, Region, OutputName } = argument;
        const producers = this.stacks.filter((one) => one.name === StackName && getRegion(one) === Region);
        return this.#output((name) => name === OutputName, OutputName, producers);
      }
      case 'Fn::ImportValue':
        return this.#output((_, { Export }) => Export?.Name === argument, argument);
      case 'Fn::Join':
        return this.#resolveSecrets(argument[1].join(argument[0]), stack);
      default:
        if (key.startsWith('Fn::')) throw new Error(`${key} is not evaluated here.`);
        return evaluated;
    }
  }
}
