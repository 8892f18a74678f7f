import type { VNode } from 'preact';
import type { DomainList, NewLink } from '../../../../../lambdas/api/types.js';
import { codeStyles, type CodeStyle } from '../../../../../lambdas/contract/codes.js';
import type { Bind, Bound } from '../../controls/bind-field.js';
import { Select, TextField } from '../../controls/fields.js';
import { useSession } from '../../session/session.js';

/** What decides a new link's short URL. An empty value is left to the service. */
export interface Naming {
  readonly domain: string;
  readonly alias: string;
  readonly code_style: CodeStyle | '';
}

export const blankNaming: Naming = { domain: '', alias: '', code_style: '' };

export function toNamingFields({
  domain,
  code_style,
  ...typed
}: Naming): Pick<NewLink, 'domain' | 'alias' | 'code_style'> {
  const alias = typed.alias.trim();
  return { domain: domain || undefined, ...(alias ? { alias } : { code_style: code_style || undefined }) };
}

export const findDomain = (domains: DomainList['domains'], naming: Naming) =>
  domains.find((each) => (naming.domain ? each.name === naming.domain : each.default));

const styleLabels: Record<CodeStyle, string> = {
  default: 'Standard · letters and digits',
  readable: 'Readable · no look-alikes',
  spoken: 'Spoken · in any letter case',
  long: 'Long · hard to guess',
};

const styles = [
  ['', 'This service’s default'] as const,
  ...codeStyles.map((style) => [style, styleLabels[style]] as const),
];

export function DomainField(field: Bound<string> & { bare?: boolean }) {
  const options = useSession().domains.map((domain) => [domain.default ? '' : domain.name, domain.name] as const);
  return options.length > 1 ? <Select label="Domain" options={options} {...field} /> : null;
}

/** @param offers Buttons for aliases that are free, when the typed one is taken. */
export function CodeFields({ naming, bind, offers }: { naming: Naming; bind: Bind<Naming>; offers: VNode[] }) {
  const domain = findDomain(useSession().domains, naming);
  const letterCase = domain?.ignore_case ? ' It is stored in lower case.' : '';
  const usualHint = `Comes after ${domain?.name ?? ''}/ and can never change.${letterCase} Leave empty for a random code.`;
  const aliasHint = offers.length > 0 ? <div class="actions">{offers}</div> : usualHint;
  const hasAlias = naming.alias.trim() !== '';
  const styleHint = hasAlias ? 'Not used with an alias.' : 'What a random code looks like.';
  return (
    <>
      <TextField label="Alias" placeholder="spring-sale" hint={aliasHint} verbatim {...bind('alias')} />
      <Select label="Code style" hint={styleHint} disabled={hasAlias} options={styles} {...bind('code_style')} />
    </>
  );
}
