import { GetSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { expect, test } from '@jest/globals';
import { mockClient } from 'aws-sdk-client-mock';
import { formatKey } from '../../../../lambdas/contract/declared-keys.js';
import { Authenticator } from '../../../../lambdas/core/access/authenticator.js';
import { KeyDirectory } from '../../../../lambdas/core/access/declared-keys.js';
import { useDatabase } from '../../../support/database.js';
import { linkServices } from '../links/fixture.js';

const database = useDatabase();
const MAILER = { id: '0123456789abcdef', name: 'mailer', owner: 'orders', role: 'admin', secret: 'mailer' };
const KEY = formatKey(MAILER.id, 'random');
mockClient(SecretsManagerClient).on(GetSecretValueCommand).resolves({ SecretString: KEY });

/** Each call of the result is a new instance of the API function, deployed with `declared`. */
async function prepare() {
  const { control } = await linkServices(database);
  return (...declared) => {
    const keys = new KeyDirectory(control, declared);
    return {
      keys,
      signIn: () =>
        new Authenticator(
          (id) => keys.getWithHash(id),
          async () => 'admin key',
          100,
        ).authenticate(`Bearer ${KEY}`),
    };
  };
}

test('the deployment alone decides what a declared key may do, and whether it exists', async () => {
  const deploy = await prepare();
  expect(await deploy(MAILER).signIn()).toMatchObject({ owner: 'orders', role: 'admin' });
  expect(await deploy({ ...MAILER, role: 'viewer' }).signIn()).toMatchObject({ role: 'viewer' });
  await expect(deploy().signIn()).rejects.toThrow('not known');
  expect(await deploy().keys.list()).toEqual([]);
});

test('instances that meet a key at once agree on it, and a revocation outlasts its removal', async () => {
  const deploy = await prepare();
  const [one, other] = await Promise.all([deploy(MAILER).keys.list(), deploy(MAILER).keys.list()]);
  expect(one).toEqual(other);
  await deploy(MAILER).keys.revoke(MAILER);
  expect(await deploy().keys.list()).toMatchObject([{ name: 'mailer', revoked_at: expect.any(String) }]);
  await expect(deploy(MAILER).signIn()).rejects.toThrow('was revoked');
});
