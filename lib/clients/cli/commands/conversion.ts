import { InvalidArgumentError, type Command } from 'commander';
import type { NewConversion } from '../../../../lambdas/api/types.js';
import { describeLinkId } from '../../sdk/link-id.js';
import type { Session } from '../session.js';
import { joinRevenue } from '../stats/conversions.js';
import { quote } from '../terminal/text.js';
import { examples } from './arguments.js';

function parseValue(text: string): number {
  if (/^\d+$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError("It must be a whole number of the currency's smallest unit, such as 1999 for 19.99.");
}

export function addConversion(program: Command, session: Session): void {
  program
    .command('conversion')
    .description('report a sale or a sign-up that followed a click')
    .argument('<token>', 'the sl_click that the visitor came with')
    .requiredOption('--id <id>', 'your own id, such as an order number; each counts once')
    .requiredOption('--name <name>', 'what happened, such as purchase')
    .option('--value <amount>', "in the currency's smallest unit, such as cents", parseValue)
    .option('--currency <code>', 'such as EUR or USD')
    .addHelpText('after', examples('conversion "$TOKEN" --id 1042 --name purchase --value 1999 --currency EUR'))
    .action(async (click: string, options: Omit<NewConversion, 'click'>) => {
      const conversion = await session.connect().reportConversion({ click, ...options });
      const { id, name, value, currency, link_id, repeated } = conversion;
      const amount = value !== null && currency ? `, ${joinRevenue([{ currency, value }])}` : '';
      const summary = `${quote(id)} (${name}${amount}) for ${describeLinkId(link_id)}`;
      await session.show(conversion, [
        repeated ? `Already counted ${summary}. Nothing has changed.` : `Counted ${summary}.`,
      ]);
    });
}
