#!/usr/bin/env node
import { run } from '../lib/clients/cli/program.js';

await run();
