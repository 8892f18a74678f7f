import type { Channel } from '../../../sdk/campaign/utm.js';
import { bindRow, type Bound } from '../../controls/bind-field.js';
import { Button } from '../../controls/button.js';
import { TextField } from '../../controls/fields.js';
import { useRefocus } from '../../controls/use-refocus.js';

export const blankChannel: Required<Channel> = { source: '', medium: '', content: '' };

const parts = {
  source: { label: 'Source', suggestions: ['newsletter', 'facebook', 'instagram', 'linkedin', 'google', 'poster'] },
  medium: { label: 'Medium', suggestions: ['email', 'social', 'cpc', 'sms', 'print', 'referral'] },
  content: { label: 'Content', suggestions: undefined },
};

export function ChannelFields({ value: channels, onValue }: Bound<Required<Channel>[]>) {
  const [root, refocus] = useRefocus<HTMLFieldSetElement>();
  function remove(index: number) {
    onValue(channels.toSpliced(index, 1));
    refocus(':scope > :last-child button');
  }
  return (
    <fieldset class="channels" ref={root}>
      <legend>Channels</legend>
      <p class="hint">Each gets its own link. Content is optional, and tells apart two links in one channel.</p>
      {channels.map((_, index) => (
        <div class="channel" role="group" aria-label={`Channel ${index + 1}`}>
          {(['source', 'medium', 'content'] as const).map((part) => (
            <TextField
              {...parts[part]}
              bare
              verbatim
              placeholder={parts[part].label}
              autofocus={part === 'source' && index > 0}
              {...bindRow({ value: channels, onValue }, index, 'channels')(part)}
            />
          ))}
          <Button
            icon="close"
            label="Remove"
            subject={`channel ${index + 1}`}
            unavailable={channels.length === 1}
            onClick={() => remove(index)}
          />
        </div>
      ))}
      <div>
        <Button icon="plus" label="Add a channel" onClick={() => onValue([...channels, blankChannel])} />
      </div>
    </fieldset>
  );
}
