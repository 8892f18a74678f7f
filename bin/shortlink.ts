#!/usr/bin/env node
import { runCli } from '../lib/clients/cli/program.js';

process.exitCode = await runCli(process.argv.slice(2), process);
