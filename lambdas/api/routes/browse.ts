import * as z from 'zod';
import { QR_MARKER } from '../../contract/click-event.js';
import { can } from '../../contract/permissions.js';
import { PRINT_DPI, QR_PIXELS } from '../../contract/qr.js';
import { getLinkId } from '../../core/links/link.js';
import { countTags } from '../../core/links/tags.js';
import { content } from '../../core/platform/http.js';
import { decodeCursor, fitPage, linkKey } from '../cursor.js';
import { findByExternalId, findLinks, LIST_START } from '../find-links.js';
import { drawPng, drawSvg } from '../qr-image.js';
import { adminsOnly, parseLinkId, route } from '../route.js';
import { pageQuery, timestamp } from '../schemas/fields.js';
import { DomainList, HistoryPage, LinkPage, LinkQuery, TagList } from '../schemas/links.js';

const AllLinksCursor = z.strictObject({ code: linkKey });
const OwnerLinksCursor = z.strictObject({ code: linkKey, created_at: timestamp.max(30) });
const HistoryCursor = z.int().min(1);

const list = route('GET /v1/links', {
  id: 'listLinks',
  summary: 'List and search links',
  query: LinkQuery,
  responses: { 200: { description: 'Newest first. Deleted links are left out unless asked for.', schema: LinkPage } },
  errorStatuses: [403],
  async handle({ caller, query: { limit, cursor, owner = caller.owner, domain, external_id, ...rest } }, services) {
    if (!can(caller, 'read', { owner })) throw adminsOnly("Listing another owner's links", 'owner');
    const everyone = owner === '*';
    const after = decodeCursor(cursor, z.union([everyone ? AllLinksCursor : OwnerLinksCursor, z.literal(LIST_START)]));
    const filter = {
      ...rest,
      owner: everyone ? undefined : owner,
      domain: domain ? services.domains.parse(domain) : undefined,
    };
    const page = await (external_id
      ? findByExternalId(services, filter, external_id)
      : findLinks(services, filter, limit, after));
    const show = await services.presenter.prepare(page.links);
    const toPosition = ({ id, created_at }: { id: string; created_at?: string }) => ({
      code: id,
      created_at: everyone ? undefined : created_at,
    });
    const next =
      typeof page.next === 'object' ? toPosition({ ...page.next, id: getLinkId(page.next).publicId }) : page.next;
    const [links, next_cursor] = fitPage(page.links.map(show), toPosition, next);
    return { links, next_cursor };
  },
});

const listTags = route('GET /v1/tags', {
  id: 'listTags',
  summary: "List the tags of an owner's links",
  query: LinkQuery.pick({ owner: true }),
  responses: { 200: { description: 'Deleted links are left out.', schema: TagList } },
  errorStatuses: [403],
  async handle({ caller, query: { owner = caller.owner } }, { listing }) {
    if (!can(caller, 'read', { owner })) throw adminsOnly("Listing another owner's tags", 'owner');
    return countTags(listing, owner === '*' ? undefined : owner);
  },
});

const linkHistory = route('GET /v1/links/{code}/history', {
  id: 'getHistory',
  summary: 'See who changed what, and when',
  query: z.strictObject(pageQuery),
  responses: { 200: { description: 'Newest first.', schema: HistoryPage } },
  async handle({ parameter, caller, query }, { editor, history }) {
    const before = decodeCursor(query.cursor, HistoryCursor);
    const entries = await history.page(await editor.get({ id: parseLinkId(parameter), caller }), query.limit, before);
    const oldest = entries.at(-1)?.version ?? 1;
    const shown = entries.map(({ version, at, action, by, ...optional }) => {
      const { actor = null, key_id = null, changes = {}, reason = null } = optional;
      return { version, at, action, by, actor, key_id, changes, reason, job_id: null, can_undo: false };
    });
    const [fitting, next_cursor] = fitPage(shown, ({ version }) => version, oldest > 1 ? oldest : undefined);
    return { history: fitting, next_cursor };
  },
});

const qr = route('GET /v1/links/{code}/qr', {
  id: 'getQrCode',
  summary: 'Draw a QR code of the short URL',
  query: z.strictObject({
    format: z.enum(['svg', 'png']).default('svg'),
    size: z.coerce
      .number()
      .int()
      .min(QR_PIXELS.min)
      .max(QR_PIXELS.max)
      .optional()
      .describe(`Its side in pixels, with the quiet zone. A PNG then states ${PRINT_DPI} dpi.`),
    track: z.stringbool().optional().describe('Marks the URL, so that scans are counted in `qr_clicks`.'),
  }),
  responses: { 200: { description: 'The image.', types: ['image/svg+xml', 'image/png'] } },
  async handle({ parameter, caller, query }, { editor, baseUrl }) {
    const id = parseLinkId(parameter);
    await editor.get({ id, caller });
    const url = id.shortUrl(baseUrl) + (query.track ? `?${QR_MARKER}` : '');
    return query.format === 'png'
      ? content(200, 'image/png', drawPng(url, query.size))
      : content(200, 'image/svg+xml', await drawSvg(url, query.size));
  },
});

const listDomains = route('GET /v1/domains', {
  id: 'listDomains',
  summary: 'List the domains that links can have',
  responses: { 200: { description: 'The default domain first.', schema: DomainList } },
  handle: (_, { domains }) => ({
    domains: domains.all.map((domain) => ({
      name: domains.getName(domain),
      default: domain.name === undefined,
      ...(domain.ignoreCase && { ignore_case: true as const }),
    })),
  }),
});

export const browseRoutes = [list, listTags, listDomains, linkHistory, qr];
