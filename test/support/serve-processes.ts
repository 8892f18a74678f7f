import { afterEach, beforeEach } from '@jest/globals';
import { useScratch } from './scratch.js';
import { startServeProcess } from './serve-process.js';

/** Returns a function that runs `shortlink serve` on the current test's data folder. Each is stopped after the test. */
export function useServeProcesses() {
  const newPath = useScratch();
  let data, running;
  beforeEach(() => void ([data, running] = [newPath(), []]));
  afterEach(() => Promise.all(running.map((service) => service.stop())));
  return async (options, start = startServeProcess) => {
    const service = await start({ data, ...options });
    running.push(service);
    return service;
  };
}
