import { expect, test } from '@jest/globals';
import { synthesise } from './app.js';
import { DOMAIN, EVERYTHING, only, resources } from './templates.js';

const stacks = synthesise();
const full = synthesise(EVERYTHING);
const rehearsal = synthesise(DOMAIN);

const getConfig = ({ Service }) => only(Service, 'CloudFront::Distribution').Properties.DistributionConfig;
const getEnvironment = ({ Service }, name) => only(Service, 'Lambda::Function', name).Properties.Environment.Variables;

/** The first 46 fields and the last two of "Use real-time access logs" in CloudFront's developer guide, in the order of its records. */
const DOCUMENTED_FIELDS = `timestamp c-ip s-ip time-to-first-byte sc-status sc-bytes cs-method cs-protocol cs-host
  cs-uri-stem cs-bytes x-edge-location x-edge-request-id x-host-header time-taken cs-protocol-version c-ip-version
  cs-user-agent cs-referer cs-cookie cs-uri-query x-edge-response-result-type x-forwarded-for ssl-protocol ssl-cipher
  x-edge-result-type fle-encrypted-fields fle-status sc-content-type sc-content-len sc-range-start sc-range-end c-port
  x-edge-detailed-result-type c-country cs-accept-encoding cs-accept cache-behavior-path-pattern cs-headers
  cs-header-names cs-headers-count primary-distribution-id primary-distribution-dns-name origin-fbl origin-lbl
  asn viewer-request-log-data viewer-response-log-data`.split(/\s+/);

test("the log's fields have CloudFront's names, in the order in which it writes them", () => {
  const { Fields } = only(stacks.Service, 'CloudFront::RealtimeLogConfig').Properties;
  expect(Fields).toEqual(DOCUMENTED_FIELDS.filter((field) => Fields.includes(field)));
  expect(Fields).toContain('cs-uri-stem');
  // These would put API keys and cookies in the stream.
  expect(Fields.filter((field) => /header|cookie/.test(field))).toEqual([]);
});

test('the log is made only once its role may write to the stream', () => {
  const { DependsOn } = only(stacks.Service, 'CloudFront::RealtimeLogConfig');
  expect(DependsOn).toContain(only(stacks.Service, 'IAM::Policy', 'ClickLog').id);
});

test('redirects are cached only as the origin says, and misses can collapse', () => {
  expect(only(stacks.Service, 'CloudFront::CachePolicy').Properties.CachePolicyConfig).toMatchObject({
    MinTTL: 0,
    DefaultTTL: 0,
    MaxTTL: 3660,
  });
  expect(only(stacks.Service, 'CloudFront::OriginRequestPolicy').Properties.OriginRequestPolicyConfig).toMatchObject({
    CookiesConfig: { CookieBehavior: 'none' },
    HeadersConfig: {
      Headers: [
        'Accept',
        'Accept-Language',
        'Referer',
        'User-Agent',
        'CloudFront-Viewer-Address',
        'CloudFront-Viewer-Country',
        'CloudFront-Viewer-City',
      ],
    },
  });
});

test('the distribution reads cache tags', () => {
  expect(getConfig(stacks).CacheTagConfig).toEqual({ HeaderName: 'cache-tag' });
});

test("a 404 is never cached, and no error page replaces the origin's", () => {
  expect(getConfig(stacks).CustomErrorResponses).toEqual([
    { ErrorCode: 404, ErrorCachingMinTTL: 0 },
    ...[500, 502, 503, 504].map((ErrorCode) => ({ ErrorCode, ErrorCachingMinTTL: 1 })),
  ]);
});

test('visitors are led to HTTPS; the API takes nothing else, and is not logged', () => {
  const { DefaultCacheBehavior, CacheBehaviors } = getConfig(stacks);
  expect(DefaultCacheBehavior.ViewerProtocolPolicy).toBe('redirect-to-https');
  expect(CacheBehaviors).toMatchObject([
    { PathPattern: '/v1/*', ViewerProtocolPolicy: 'https-only' },
    { PathPattern: '/app/*', ViewerProtocolPolicy: 'redirect-to-https' },
  ]);
  expect(CacheBehaviors[0]).not.toHaveProperty('RealtimeLogConfigArn');
});

test("only the console is compressed, and no encoding enters the redirects' cache key", () => {
  const { DefaultCacheBehavior, CacheBehaviors } = getConfig(stacks);
  expect([DefaultCacheBehavior, ...CacheBehaviors]).toMatchObject([
    { Compress: false },
    { Compress: false },
    // CachingOptimized.
    { Compress: true, CachePolicyId: '658327ea-f89d-4fab-a63d-7e88639e58f6' },
  ]);
  const { CachePolicyConfig } = only(stacks.Service, 'CloudFront::CachePolicy').Properties;
  expect(CachePolicyConfig.ParametersInCacheKeyAndForwardedToOrigin).toMatchObject({
    EnableAcceptEncodingGzip: false,
    EnableAcceptEncodingBrotli: false,
  });
});

test("CloudFront's account-wide names hold the region, and fit in 64 characters", () => {
  const names = [
    only(full.Service, 'CloudFront::RealtimeLogConfig').Properties.Name,
    only(full.Service, 'CloudFront::CachePolicy').Properties.CachePolicyConfig.Name,
    only(full.Service, 'CloudFront::OriginRequestPolicy').Properties.OriginRequestPolicyConfig.Name,
  ];
  for (const { 'Fn::Join': join } of names) {
    const name = join[1].map((part) => (part.Ref === 'AWS::Region' ? 'ap-southeast-2' : part)).join('');
    expect(name).toMatch(/^(?=.*ap-southeast-2)[\w-]{1,64}$/);
  }
});

test('a domain without a zone is served, and DNS is left alone', () => {
  expect(getConfig(rehearsal)).toMatchObject({
    Aliases: ['go.example.com'],
    ViewerCertificate: { AcmCertificateArn: DOMAIN.certificateArn, MinimumProtocolVersion: 'TLSv1.2_2021' },
  });
  expect(resources(rehearsal.Service, 'Route53::RecordSet')).toEqual([]);
  const { SHORTLINK_BASE_URL, SHORTLINK_OWN_HOSTS } = getEnvironment(rehearsal, 'Api');
  expect(SHORTLINK_BASE_URL).toBe('https://go.example.com');
  expect(JSON.stringify(SHORTLINK_OWN_HOSTS)).toMatch(/go\.example\.com.*"DomainName".*execute-api/);
});

test('with a zone, the domain gets both kinds of address record', () => {
  expect(resources(full.Service, 'Route53::RecordSet').map(({ Properties }) => Properties)).toMatchObject(
    ['A', 'AAAA'].map((Type) => ({ Type, Name: 'go.example.com', HostedZoneId: 'Z0123456789ABC' })),
  );
});

test('Origin Shield covers redirects only', () => {
  const { Origins, DefaultCacheBehavior } = getConfig(full);
  expect(Origins.filter(({ OriginShield }) => OriginShield?.Enabled)).toMatchObject([
    { Id: DefaultCacheBehavior.TargetOriginId, OriginShield: { OriginShieldRegion: 'eu-west-1' } },
  ]);
});

test('the firewall is made first, in us-east-1, and answers 429', () => {
  expect(stacks.Firewall).toBeUndefined();
  expect(full.Firewall.environment).toMatch(/\/us-east-1$/);
  expect(full.Service.dependencies).toContain(full.Firewall.id);
  const { StackName, OutputName, Region } = getConfig(full).WebACLId['Fn::GetStackOutput'];
  expect([StackName, Region]).toEqual([full.Firewall.name, 'us-east-1']);
  const acl = only(full.Firewall, 'WAFv2::WebACL');
  expect(full.Firewall.template.Outputs[OutputName].Value).toEqual({ 'Fn::GetAtt': [acl.id, 'Arn'] });
  expect(acl.Properties.Rules).toMatchObject(
    [600, 5000].map((Limit) => ({
      Statement: { RateBasedStatement: { Limit } },
      Action: { Block: { CustomResponse: { ResponseCode: 429 } } },
    })),
  );
});
