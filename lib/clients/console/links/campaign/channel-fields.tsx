import { useRef } from 'preact/hooks';
import type { Channel } from '../../../sdk/campaign/utm.js';
import { Button } from '../../controls/button.js';
import { TextField } from '../../controls/fields.js';

export const blankChannel: Required<Channel> = { source: '', medium: '', content: '' };

const parts = {
  source: { label: 'Source', suggestions: ['newsletter', 'facebook', 'instagram', 'linkedin', 'google', 'poster'] },
  medium: { label: 'Medium', suggestions: ['email', 'social', 'cpc', 'sms', 'print', 'referral'] },
  content: { label: 'Content', suggestions: undefined },
};

interface Props {
  readonly channels: readonly Required<Channel>[];
  readonly onChange: (channels: Required<Channel>[]) => void;
}

export function ChannelFields({ channels, onChange }: Props) {
  const adder = useRef<HTMLDivElement>(null);
  function remove(index: number) {
    onChange(channels.toSpliced(index, 1));
    adder.current?.querySelector('button')?.focus();
  }
  return (
    <fieldset class="channels">
      <legend>Channels</legend>
      <p class="hint">Each gets its own link. Content is optional, and tells apart two links in one channel.</p>
      {channels.map((channel, index) => (
        <div class="channel" role="group" aria-label={`Channel ${index + 1}`}>
          {(['source', 'medium', 'content'] as const).map((part) => (
            <TextField
              {...parts[part]}
              bare
              verbatim
              placeholder={parts[part].label}
              autofocus={part === 'source' && index > 0}
              value={channel[part]}
              onValue={(text) => onChange(channels.with(index, { ...channel, [part]: text }))}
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
      <div ref={adder}>
        <Button icon="plus" label="Add a channel" onClick={() => onChange([...channels, blankChannel])} />
      </div>
    </fieldset>
  );
}
