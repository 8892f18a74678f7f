import { readFile } from 'node:fs/promises';
import { expect } from '@jest/globals';
import { button, region } from './console.js';

export const totals = (page) => region(page, 'Clicks').getByRole('definition').allInnerTexts();

export const tableRows = (page) =>
  page.locator('figure tr').evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** The query of each request that the page makes from now on to a path that ends in `/stats`. */
export function recordStatsRequests(page) {
  const queries = [];
  page.on('request', (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (pathname.endsWith('/stats')) queries.push(Object.fromEntries(searchParams));
  });
  return queries;
}

export async function downloadCsv(page, label = 'Download CSV') {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, label).click()]);
  const saved = await readFile(await download.path(), 'utf8');
  expect(saved[0]).toBe('\ufeff');
  return { name: download.suggestedFilename(), text: saved.slice(1) };
}

/** The labels under the chart as they were last drawn: text, and edges as parts of the canvas's width. */
export const readAxis = (page) =>
  page.locator('canvas').evaluate(async (canvas) => {
    const context = canvas.getContext('2d');
    const { clearRect, fillText } = Object.getPrototypeOf(context);
    let labels = [];
    await new Promise((resolve) => {
      context.clearRect = (...area) => {
        labels = [];
        clearRect.apply(context, area);
        resolve();
      };
      context.fillText = (text, x, y) => {
        const half = context.measureText(text).width / 2;
        const [left, right] = [(x - half) / canvas.width, (x + half) / canvas.width];
        if (context.textAlign === 'center') labels.push({ text, y, left, right });
        fillText.call(context, text, x, y);
      };
      // A change of width makes the chart draw itself again.
      const host = canvas.closest('.chart');
      host.style.width = `${host.clientWidth - 1}px`;
    });
    return labels;
  });
