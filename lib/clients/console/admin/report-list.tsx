import { describeReportedUrl, type Report } from '../../sdk/reports.js';
import { formatTime } from '../format.js';

/** @param url Where the link leads now. */
export const ReportList = ({ reports, url }: { reports: readonly Report[]; url: string }) =>
  reports.map((report) => {
    const earlier = describeReportedUrl(report, url);
    return (
      <blockquote key={report.id}>
        <bdi>{report.reason}</bdi>
        <time class="hint" dateTime={report.at}>
          {formatTime(report.at)}
        </time>
        {earlier && (
          <p class="long-url reported-url" tabIndex={0}>
            {earlier}
          </p>
        )}
      </blockquote>
    );
  });
