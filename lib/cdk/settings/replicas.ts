import * as z from 'zod';
import { companyKinds } from './company-kinds.js';
import type { CompanyProps } from './company-props.js';
import { fields, json, known, splitList } from './kinds.js';
import type { ReplicaProps, Settings } from './props.js';
import { knownRegions } from './regions.js';

const REGION = 'a region such as eu-west-1';

const replica = fields({
  region: z.string(REGION).trim().toLowerCase().pipe(z.enum(knownRegions, REGION)),
  encryptionKeyArn: companyKinds.encryptionKeyArn.optional(),
  standbyKeyArn: companyKinds.standbyKeyArn.optional(),
  alarmTopicArn: companyKinds.alarmTopicArn.optional(),
});

const toEntries = (entry: unknown): unknown[] =>
  typeof entry === 'string' ? splitList(entry).map((region) => ({ region })) : [entry];

const replicas = z.preprocess(
  (value) => [value].flat().flatMap(toEntries),
  z
    .array(replica)
    .refine((all) => new Set(all.map(({ region }) => region)).size === all.length, 'a list of different regions'),
);

/** Text without an object is a plain list, which need not be valid JSON. */
export const replicaRegions = known(
  z.preprocess((value) => (typeof value === 'string' && !value.includes('{') ? [value] : value), json(replicas)),
);

export function findReplicaConflicts(settings: Settings): string[] {
  const { replicaRegions: replicas = [], env } = settings;
  if (replicas.length === 0) return [];
  if (!knownRegions.includes(env?.region ?? '')) {
    return ['replicaRegions needs env.region to name the home region, such as us-east-1, without tokens.'];
  }
  const homeHasKey = Boolean(settings.encryptionKey ?? settings.encryptionKeyArn);
  return replicas.flatMap(({ region, encryptionKeyArn }) => {
    if (region === env?.region) return `replicaRegions must not repeat the home region, ${region}.`;
    if (homeHasKey === Boolean(encryptionKeyArn)) return [];
    const fault = homeHasKey ? `needs an encryptionKeyArn in that region` : 'has a key, so the home region needs one';
    return `The replica in ${region} ${fault}: DynamoDB takes your keys for all of a table's regions or for none.`;
  });
}

/** Keys, topics and VPCs belong to one region, so a replica has its own or none. */
export function toReplicaSettings(settings: Settings, replica: ReplicaProps): Settings {
  const { encryptionKeyArn, standbyKeyArn, alarmTopicArn } = replica;
  const regional = {
    ...{ encryptionKeyArn, standbyKeyArn, alarmTopicArn, encryptionKey: undefined, alarmTopic: undefined },
    ...{ vpc: undefined, vpcSubnets: undefined, webAcl: undefined, webAclArn: undefined },
  } satisfies Record<keyof CompanyProps, unknown>;
  return { ...settings, ...regional };
}
