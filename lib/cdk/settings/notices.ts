import { lifetimes } from '../../../lambdas/contract/lifetimes.js';
import type { Settings, ShortlinkProps } from './props.js';

/**
 * Reminders of the changes that one deployment cannot make. A synthesis does not know what is deployed, so each is
 * shown whenever its setting is given.
 */
export function listNotices(settings: Settings, given: ShortlinkProps): string[] {
  const notices: string[] = [];
  const add = (text: string, anchor: string, page = 'settings') =>
    notices.push(`${text} See docs/${page}.md#${anchor}`);
  if (settings.streamShards) {
    add(
      "A deployment can at most double or halve an existing stream's shards, and an on-demand stream has 4 or more.",
      'changing-the-shards',
    );
  }
  if (settings.dax && settings.daxZones) {
    add('To change the zones of an existing DAX cluster, deploy with dax=false first.', 'moving-dax-to-other-zones');
  }
  if (!settings.firewall && given.firewall !== undefined) {
    add(
      `If the firewall was on, ${settings.name}-Firewall is billed until you destroy it.`,
      'turning-the-firewall-off',
    );
  }
  if (settings.encryptionKey ?? settings.encryptionKeyArn) {
    add(
      'Before an existing deployment gets a key or another key, deploy it with that key as standbyKeyArn, or redirects fail meanwhile.',
      'changing-the-key',
      'construct',
    );
  }
  if (settings.vpc) {
    const text = settings.dax
      ? 'To move an existing DAX cluster to another VPC or other subnets, deploy with dax=false first.'
      : 'With dax=false nothing runs in a VPC, so vpc is not used.';
    add(text, 'your-vpc', 'construct');
  }
  if ((settings.edgeCacheSeconds ?? 0) > lifetimes.edge && (!settings.edgeFunction || settings.linksTable)) {
    add(
      'A deployment purges nothing. If this one changes edgeFunction or linksTable, empty the edge cache afterwards.',
      'emptying-the-edge-cache',
      'runbook',
    );
  }
  const { replicaRegions: replicas = [] } = settings;
  if (replicas.length > 0) {
    add(
      'A deployment can add or remove only one replica of an existing table.',
      'adding-and-removing-a-region',
      'regions',
    );
  }
  if (replicas.length > 0 && settings.linksTable) {
    const regions = replicas.map(({ region }) => region).join(', ');
    add(
      `No stack adds replicas to an adopted table. Give ${settings.linksTable} one in ${regions} first.`,
      'restoring',
      'runbook',
    );
  }
  if ((settings.alarmTopic ?? settings.alarmTopicArn) && !settings.alarmEmail) {
    for (const { region } of replicas.filter(({ alarmTopicArn }) => !alarmTopicArn)) {
      add(
        `The alarms in ${region} cannot reach your topic, and go to one without a subscriber.`,
        'your-alarm-topic',
        'construct',
      );
    }
  }
  return notices;
}
