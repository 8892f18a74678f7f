import type { ImportOptions } from './options.js';

/** Something that only the user can decide. To answer, prepare the import again with `applyAnswer(options, answer)`. */
export interface Question {
  readonly text: string;
  readonly choices: readonly { readonly label: string; readonly answer: ImportOptions }[];
}

/** What the user can do about a message: with flags in a terminal, or with a control on a page. */
export interface Advice {
  /** It names the command's flags, so a page leaves it out. */
  readonly hint?: string;
  readonly question?: Question;
}

export interface Remark extends Advice {
  readonly message: string;
  /** The result may not be what the user wants. Any other remark only says how the file was read. */
  readonly isWarning?: boolean;
}

/** Several remarks about one link as one. */
export function joinRemarks(remarks: readonly (Partial<Remark> | undefined)[]): Partial<Remark> {
  const join = (part: 'message' | 'hint') => remarks.flatMap((remark) => remark?.[part] ?? []).join(' ') || undefined;
  return {
    message: join('message'),
    hint: join('hint'),
    question: remarks.find((remark) => remark?.question)?.question,
  };
}

/** For a terminal. */
export const formatRemark = ({ message, hint }: Partial<Remark>): string => [message, hint].filter(Boolean).join(' ');
