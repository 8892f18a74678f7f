import { hash } from 'node:crypto';
import { ArnFormat, Aspects, SecretValue, Stack } from 'aws-cdk-lib';
import { Secret, type ISecret } from 'aws-cdk-lib/aws-secretsmanager';
import { Construct } from 'constructs';
import { DECLARED_KEYS_FILE, formatKey, type DeclaredKey } from '../../../lambdas/contract/declared-keys.js';
import type { ApiKey } from '../settings/api-key.js';
import { SettingsError } from '../settings/parse.js';
import { acknowledge } from './acknowledge.js';
import { RandomSecret } from './random-secret.js';
import type { Deployment, ShortlinkFunction } from './shortlink-function.js';

const NOT_ROTATED = 'An API key is rotated by declaring another, and then removing this one.';

/** The keys that an app declares. Each is a secret, and an entry in a file that the API and the jobs function get. */
export class ApiKeys extends Construct {
  private readonly declared: DeclaredKey[] = [];
  private readonly prefix: string;

  constructor(
    scope: Construct,
    private readonly deployment: Deployment,
    private readonly api: ShortlinkFunction,
    /** It only asks whether a job's key is still declared, so it gets none of the secrets. */
    private readonly jobs: ShortlinkFunction,
  ) {
    super(scope, 'ApiKeys');
    this.prefix = `${deployment.settings.name}/api-keys/`;
  }

  add({ id: name, owner, role, createsPerHour }: ApiKey): ISecret {
    if (this.declared.some((key) => key.name === name))
      throw new SettingsError(`addApiKey('${name}') was called twice.`);
    if (this.declared.length === 0) this.connectFunctions();
    const { encryption } = this.deployment;
    const scope = new Construct(this, `Key-${name}`);
    const id = hash('sha256', name).slice(0, 16);
    // The last part keeps a name such as `order-mailer` from looking like the six characters that end a complete ARN.
    const secretName = `${this.prefix}${name}/secret`;

    // Secrets Manager cannot generate a value with a prefix, and the id in it saves the API from reading every secret.
    const random = new RandomSecret(scope, 'Random', {
      description: `Shortlink: the random part of ${secretName}`,
      notRotatedBecause: NOT_ROTATED,
      encryptionKey: encryption.key,
    });
    const secret = new Secret(scope, 'Secret', {
      secretName,
      description: `Shortlink: the API key ${name}`,
      secretStringValue: SecretValue.unsafePlainText(formatKey(id, random.reference)),
      encryptionKey: encryption.key,
    });
    acknowledge(secret, { SMG4: NOT_ROTATED });
    this.declared.push({ id, name, owner, role, creates_per_hour: createsPerHour, secret: secretName });

    // By name, so that its reader imports nothing from this stack: an export could make a cycle, and would block its removal.
    return encryption.share(Secret.fromSecretNameV2(scope, 'ByName', secretName));
  }

  private connectFunctions(): void {
    const { api, jobs } = this;
    // One pattern, because a role's policies hold only 10 KB.
    const secrets = Stack.of(this).formatArn({
      service: 'secretsmanager',
      resource: 'secret',
      resourceName: `${this.prefix}*`,
      arnFormat: ArnFormat.COLON_RESOURCE_NAME,
    });
    api.allow(['secretsmanager:GetSecretValue'], [secrets]);
    acknowledge(api, { IAM5: "The API function checks every declared key, and their secrets' names share a prefix." });

    // An aspect runs once the app has declared all its keys.
    Aspects.of(this).add({
      visit: (node) => {
        if (node !== this || api.node.tryFindChild('DeclaredKeys')) return;
        const text = JSON.stringify(this.declared);
        for (const reader of [api, jobs])
          reader.useFile('declaredKeysFile', { id: 'DeclaredKeys', file: DECLARED_KEYS_FILE, text });
      },
    });
  }
}
