import { useState } from 'preact/hooks';
import type { SharedReport } from '../../../../lambdas/api/types.js';
import { findShareKey, shareLimits } from '../../../../lambdas/contract/shares.js';
import { ApiClient, type StatsRange } from '../../sdk/api-client.js';
import { formatRate } from '../../sdk/conversion-words.js';
import { hasErrorCode } from '../../sdk/errors.js';
import { sendWithFetch } from '../api/fetch-transport.js';
import { Icon } from '../controls/icon.js';
import { Terms } from '../controls/terms.js';
import { Toaster } from '../controls/toast.js';
import { formatCount, formatTime, withoutScheme } from '../format.js';
import { Empty } from '../loading/states.js';
import { useTitle } from '../shell/page.js';
import { useRoute, type Query } from '../shell/route.js';
import { ReportView } from '../stats/report-view.js';
import { TopLinks } from '../stats/top-links.js';

/** What someone without an account opens. It uses only the key in its address, also if the viewer is signed in. */
export function SharedPage() {
  const { path, query } = useRoute();
  const key = findShareKey(path);
  return (
    <>
      <header class="strip spread top">
        <span class="strip brand">
          <Icon name="link" />
          Shortlink
        </span>
        <span class="muted small">Shared report</span>
      </header>
      <main class="stack page" tabIndex={-1}>
        {key ? (
          <Report key={key} shareKey={key} query={query} />
        ) : (
          <Closed reason="Part of its address is missing. Check that all of it was copied." />
        )}
      </main>
      <Toaster />
    </>
  );
}

function Closed({ reason }: { reason: string }) {
  useTitle('Shared report');
  return (
    <Empty icon="lock" title="This report cannot be opened">
      {reason}
    </Empty>
  );
}

function Report({ shareKey: key, query }: { shareKey: string; query: Query }) {
  // The heading stays while another period loads, and the figures go as soon as the share has stopped.
  const [latest, setLatest] = useState<SharedReport>();
  const [refusal, setRefusal] = useState<string>();
  if (refusal) return <Closed reason={refusal} />;

  async function load(range: StatsRange) {
    try {
      const report = await new ApiClient({ origin: location.origin, key }, sendWithFetch).getSharedReport(range);
      setLatest(report);
      return report;
    } catch (error) {
      if (hasErrorCode(error, 'unauthorized')) setRefusal(error.message);
      throw error;
    }
  }
  // All of a share's readers have one limit of reads, so it is polled seldom.
  const source = { subject: ['shared', key], fileName: `clicks-${latest?.tag ?? latest?.code}`, load, costly: true };
  return (
    <>
      <Heading report={latest} />
      <ReportView query={query} source={source}>
        {(report) => (
          <>
            <Conversions report={report} />
            {report.top_links && (
              <TopLinks report={report}>
                {({ short_url, title }) => (
                  <span class="wrap top-link">
                    <bdi class="strong clip">{withoutScheme(short_url)}</bdi>
                    {title && <bdi class="clip muted">{title}</bdi>}
                  </span>
                )}
              </TopLinks>
            )}
            {report.total_clicks > 0 && (
              <p class="hint">
                In the lists below, anything with fewer than {shareLimits.leastClicks} clicks counts as Other.
              </p>
            )}
          </>
        )}
      </ReportView>
    </>
  );
}

const Conversions = ({ report: { conversions, conversion_rate } }: { report: SharedReport }) =>
  conversions ? (
    <section class="card padded stack" aria-label="Conversions">
      <h2>Conversions</h2>
      <Terms
        class="wrap totals"
        terms={{ Conversions: formatCount(conversions), 'Clicks that converted': formatRate(conversion_rate) }}
      />
    </section>
  ) : null;

function Heading({ report }: { report?: SharedReport }) {
  const { link, tag, expires_at } = report ?? {};
  const shortUrl = link && withoutScheme(link.short_url);
  const title = tag ?? link?.title ?? shortUrl ?? 'Shared report';
  useTitle(title);
  return (
    <header class="page-head">
      <h1>
        <bdi>{title}</bdi>
      </h1>
      <p class="muted">
        {tag && 'Clicks on the links with this tag.'}
        {shortUrl && (
          <>
            Clicks on <bdi>{shortUrl}</bdi>.
          </>
        )}
        {expires_at && ` Shared until ${formatTime(expires_at)}.`}
      </p>
    </header>
  );
}
