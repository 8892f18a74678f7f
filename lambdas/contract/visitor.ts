// Part of the edge function: see choose.ts for the syntax that may be used.
import type { Device, System } from './rules.js';

/** What a destination may depend on. Text that is not known is empty. */
export interface Visitor {
  readonly country: string;
  readonly system: System | '';
  readonly device: Device | '';
  readonly language: string;
  /** As it was sent, without its `?`. */
  readonly query: string;
  /** Epoch milliseconds. */
  readonly time: number;
  /** Decides the visitor's variant of a split. */
  readonly identity: string;
}

export interface VisitorRequest {
  /** Gives a header's value by its name in lower case, or an empty string. */
  readonly header: (name: string) => string;
  readonly address: string;
  readonly query: string;
  readonly time: number;
}

/** Real headers are far shorter. Truncating them bounds the function's time. */
const MAX_HEADER = 400;

/** A device's model comes after its system, and can be called anything, so the system that is named first counts. */
export function findSystem(agent: string): Visitor['system'] {
  const first = (/Android|Windows Phone|(?:\b|_)iP(?:hone|ad|od)|\biOS\b/.exec(agent) || [''])[0];
  if (first === 'Android') return 'android';
  if (first && first !== 'Windows Phone') return 'ios';
  if (/Windows/.test(agent)) return 'windows';
  if (/Macintosh|Mac OS X/.test(agent)) return 'macos';
  return /Linux|X11/.test(agent) ? 'linux' : '';
}

/** Empty for a television or a console, and for a system that is not known. */
export function findDevice(agent: string, system: Visitor['system']): Visitor['device'] {
  if (/(?:Android|Apple|Google|Smart|Mi)[ -]?TV|TV ?B[Oo][Xx]|\bAFT[A-Z]|CrKey|Xbox|PlayStation/.test(agent)) return '';
  if (system === 'ios') return /iPad/.test(agent) ? 'tablet' : 'mobile';
  if (/\bTablet(?! PC)/.test(agent)) return 'tablet';
  // The browser's own words follow its engine's. The model comes before them, and apps repeat it in brackets after.
  const words = (system === 'android' && /like Gecko\)[^([]*/.exec(agent)) || [agent];
  if (/Mobi(?:le)?\b/.test(words[0])) return 'mobile';
  if (/TV\b/.test(agent)) return '';
  if (system === 'android') return 'tablet';
  return system ? 'desktop' : '';
}

/** The language with the highest quality, or the first of them. */
function findLanguage(accepted: string): string {
  if (!accepted) return '';
  let language = '';
  let best = 0;
  accepted.split(',', 12).forEach((entry) => {
    const parts = entry.split(';');
    const quality = parts[1] ? parseFloat(parts[1].slice(parts[1].indexOf('=') + 1)) : 1;
    if (!(quality > best)) return;
    best = quality;
    language = (parts[0] || '').trim();
  });
  return language.toLowerCase().replace(/_/g, '-');
}

/** An IPv4 address, or the first half of an IPv6 one however it is spelt. A device changes the other half often. */
function findNetwork(address: string): string {
  if (address.indexOf('.') >= 0) return address.slice(address.lastIndexOf(':') + 1);
  const halves = address.split('::').map((half) => (half ? half.split(':') : []));
  const groups = halves[0] || [];
  const last = halves[1] || [];
  while (groups.length + last.length < 8) groups.push('0');
  return groups
    .concat(last)
    .slice(0, 4)
    .map((group) => parseInt(group, 16))
    .join(':');
}

export function describeVisitor(request: VisitorRequest): Visitor {
  // The edge and the origin may decode other bytes differently.
  const read = (name: string) =>
    (request
      .header(name)
      .slice(0, MAX_HEADER)
      .match(/^[ -~]*/) || [''])[0];
  const agent = read('user-agent');
  const system = findSystem(agent);
  return {
    country: read('cloudfront-viewer-country').toUpperCase(),
    system: system,
    device: findDevice(agent, system),
    language: findLanguage(read('accept-language')),
    query: request.query,
    time: request.time,
    identity: findNetwork(request.address) + ' ' + agent,
  };
}
