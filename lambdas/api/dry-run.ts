import { LinkId } from '../core/codes/link-id.js';
import { CodeAllocator } from '../core/links/allocator.js';
import { LinkCreator } from '../core/links/creator.js';
import { DryRunTable } from '../core/links/dry-run-table.js';
import { ExternalIds } from '../core/links/external-ids.js';
import { History } from '../core/links/history.js';
import { LinkStore } from '../core/links/store.js';
import type { Services } from './services.js';
import type * as api from './types.js';

/** Stands for a generated code. No link can have such a code, and it reads well where an error names the link. */
const toPlaceholder = (number: number): string => `(new link ${number})`;
const isPlaceholder = (code: string): boolean => code.startsWith('(');

/** The real creator, but it stores its links and claims in memory, leases no ids and announces nothing. */
export function createDryRun({ table, control: realControl, counter, aliases, config }: Services): LinkCreator {
  const control = new DryRunTable(realControl, ['pk', 'sk']);
  const afterWrite = () => Promise.resolve();
  const links = new LinkStore(new DryRunTable(table, ['code']), new History(control), config.retentionDays, afterWrite);
  let generated = 0;
  const generator = { next: () => Promise.resolve(toPlaceholder(++generated)) };
  const codes = { generator, counter, aliases, defaultStyle: config.codeStyle };
  return new LinkCreator(links, control, new CodeAllocator(links, control, new ExternalIds(control, links), codes));
}

/** A link without its real code could be taken for one that can be printed, so it is not shown. */
export function hidePlaceholders(result: { readonly link: api.Link } | api.ErrorBody) {
  if ('link' in result) return isPlaceholder(result.link.code) ? { ...result, link: null } : result;
  const isReal = (id?: string) => id !== undefined && LinkId.tryParse(id) !== undefined;
  const issues = result.issues?.map((issue) => (isReal(issue.link_id) ? issue : { ...issue, link_id: undefined }));
  return { ...result, issues };
}
