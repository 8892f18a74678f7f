import { TextField, type TextProps } from './fields.js';

/** The text is sent as it was typed. The API reads it, and its issue says what is wrong with it. */
export const UrlField = (props: TextProps) => <TextField verbatim inputMode="url" {...props} />;
