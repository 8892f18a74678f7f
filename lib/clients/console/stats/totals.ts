import type { StatsReport } from '../../../../lambdas/contract/stats-report.js';
import { formatCount } from '../format.js';

export const listTotals = ({ total_clicks, unique_visitors, qr_clicks, bot_clicks }: StatsReport) => ({
  Clicks: formatCount(total_clicks),
  'Visitors (estimate)': typeof unique_visitors === 'number' && formatCount(unique_visitors),
  'QR scans': qr_clicks > 0 && formatCount(qr_clicks),
  'Bots (not counted)': formatCount(bot_clicks),
});
