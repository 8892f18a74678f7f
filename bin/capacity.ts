import { run } from '../lib/tools/capacity/command.js';

run();
