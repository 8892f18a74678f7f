import type { VNode } from 'preact';
import type { DomainList, NewLink } from '../../../../../lambdas/api/types.js';
import { codeStyles, type CodeStyle } from '../../../../../lambdas/contract/codes.js';
import { Select, TextField } from '../../controls/fields.js';
import { useSession } from '../../session/session.js';

/** What decides a new link's short URL. An empty value is left to the service. */
export interface Naming {
  readonly domain: string;
  readonly alias: string;
  readonly style: CodeStyle | '';
}

export const blankNaming: Naming = { domain: '', alias: '', style: '' };

export function toNamingFields({ domain, style, ...typed }: Naming): Pick<NewLink, 'domain' | 'alias' | 'code_style'> {
  const alias = typed.alias.trim();
  return { domain: domain || undefined, ...(alias ? { alias } : { code_style: style || undefined }) };
}

export const findDomain = (domains: DomainList['domains'], naming: Naming) =>
  domains.find((each) => (naming.domain ? each.name === naming.domain : each.default));

const styleLabels: Record<CodeStyle, string> = {
  default: 'Standard · letters and digits',
  readable: 'Readable · no look-alikes',
  spoken: 'Spoken · in any letter case',
  long: 'Long · hard to guess',
};

interface Props {
  readonly naming: Naming;
  readonly onChange: (changes: Partial<Naming>) => void;
}

export function DomainField({ naming, onChange, bare = true }: Props & { bare?: boolean }) {
  const { domains } = useSession();
  if (domains.length < 2) return null;
  return (
    <Select
      label="Domain"
      path="domain"
      bare={bare}
      options={domains.map((domain) => [domain.default ? '' : domain.name, domain.name] as const)}
      value={naming.domain}
      onValue={(domain) => onChange({ domain })}
    />
  );
}

/** @param offers Buttons for aliases that are free, when the typed one is taken. */
export function CodeFields({ naming, onChange, offers }: Props & { offers: VNode[] }) {
  const domain = findDomain(useSession().domains, naming);
  const letterCase = domain?.ignore_case ? ' It is stored in lower case.' : '';
  const hasAlias = naming.alias.trim() !== '';
  return (
    <>
      <TextField
        label="Alias"
        path="alias"
        placeholder="spring-sale"
        hint={
          offers.length > 0 ? (
            <div class="actions">{offers}</div>
          ) : (
            `Comes after ${domain?.name ?? ''}/ and can never change.${letterCase} Leave empty for a random code.`
          )
        }
        verbatim
        value={naming.alias}
        onValue={(alias) => onChange({ alias })}
      />
      <Select<Naming['style']>
        label="Code style"
        path="code_style"
        hint={hasAlias ? 'Not used with an alias.' : 'What a random code looks like.'}
        disabled={hasAlias}
        options={[['', 'This service’s default'], ...codeStyles.map((style) => [style, styleLabels[style]] as const)]}
        value={naming.style}
        onValue={(style) => onChange({ style })}
      />
    </>
  );
}
