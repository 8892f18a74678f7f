import { allows, listGrants, matches } from './access.js';
import { formatArn } from './deployment.js';
import { listKeyProblems } from './encryption.js';

const POLLING = {
  'AWS::SQS::Queue': ['sqs:ReceiveMessage', 'sqs:DeleteMessage', 'sqs:GetQueueAttributes'],
  'AWS::Kinesis::Stream': [
    ...['kinesis:DescribeStream', 'kinesis:DescribeStreamSummary', 'kinesis:ListShards'],
    ...['kinesis:GetShardIterator', 'kinesis:GetRecords'],
  ],
};

export const findIntegration = (deployment, route) => deployment.find(route.Target.split('/')[1]).properties;

/** Throws unless AWS's own services may do what the stand-ins will do unasked: invoke, poll, log, encrypt and reach DAX. */
export function checkConnections(deployment) {
  const problems = listKeyProblems(deployment);
  const each = (type) => deployment.all(type).map(({ properties }) => properties);

  function roleNeeds(role, actions, resource) {
    const grants = listGrants(deployment, role);
    const missing = actions.filter((action) => !allows(grants, { action, resource }));
    if (missing.length > 0) problems.push(`${role} may not ${missing.join(', ')} on ${resource}`);
  }
  function mayInvoke(service, source, target) {
    const permitted = each('Lambda::Permission').some(
      ({ Principal, FunctionName, SourceArn }) =>
        Principal === `${service}.amazonaws.com` && FunctionName === target && matches(SourceArn, source),
    );
    if (!permitted) problems.push(`${service} may not invoke ${target}`);
  }

  for (const { region, properties: route } of deployment.all('ApiGatewayV2::Route')) {
    const source = formatArn('execute-api', `${route.ApiId}/$default/${route.RouteKey.replace('ANY ', 'GET')}`, region);
    mayInvoke('apigateway', source, findIntegration(deployment, route).IntegrationUri);
  }
  for (const { Arn, properties } of deployment.all('Events::Rule')) {
    for (const target of properties.Targets) mayInvoke('events', Arn, target.Arn);
  }
  for (const { FunctionName, EventSourceArn } of each('Lambda::EventSourceMapping')) {
    const actions = POLLING[deployment.find(EventSourceArn).type];
    roleNeeds(deployment.find(FunctionName).properties.Role, actions, EventSourceArn);
  }
  for (const { KinesisStreamConfig } of each('CloudFront::RealtimeLogConfig').flatMap(({ EndPoints }) => EndPoints)) {
    const actions = ['kinesis:DescribeStreamSummary', 'kinesis:DescribeStream', 'kinesis:PutRecords'];
    roleNeeds(KinesisStreamConfig.RoleArn, actions, KinesisStreamConfig.StreamArn);
  }
  for (const { Role, LoggingConfig, Environment, VpcConfig } of each('Lambda::Function')) {
    roleNeeds(Role, ['logs:CreateLogStream', 'logs:PutLogEvents'], deployment.find(LoggingConfig.LogGroup).Arn);
    if (!Environment.Variables.SHORTLINK_DAX_ENDPOINT) continue;
    const [{ Arn, properties: cluster }] = deployment.all('DAX::Cluster');
    const table = formatArn('dynamodb', `table/${Environment.Variables.SHORTLINK_LINKS_TABLE}`);
    roleNeeds(Role, ['dax:GetItem'], Arn);
    roleNeeds(cluster.IAMRoleARN, ['dynamodb:GetItem', 'dynamodb:DescribeTable'], table);
    const port = cluster.ClusterEndpointEncryptionType === 'TLS' ? 9111 : 8111;
    const open = each('EC2::SecurityGroupIngress').some(
      ({ GroupId, SourceSecurityGroupId, FromPort, ToPort }) =>
        cluster.SecurityGroupIds.includes(GroupId) &&
        VpcConfig?.SecurityGroupIds.includes(SourceSecurityGroupId) &&
        FromPort <= port &&
        port <= ToPort,
    );
    if (!open) problems.push(`DAX's port ${port} is closed to ${Role}`);
  }
  if (problems.length > 0) throw new Error(problems.join('\n'));
}
