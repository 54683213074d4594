import { execFile, spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { setEnv } from './env.js';

export const CLI = resolve('dist/cli/driftwatch.cjs');
const PROGRAM = pathToFileURL(resolve('dist/cli/program.js')).href;
const EXITED = Symbol('process.exit');

const outcome = (status, stdout, stderr) => ({
  status,
  stdout,
  stderr,
  get json() {
    return JSON.parse(stdout);
  },
});

/** Runs the built CLI as a process of its own: for what Node reads only at its start, and for work beside the test's. */
export function driftwatchProcess(args, { env, input, cwd } = {}) {
  return new Promise((done) => {
    const options = { env: { ...process.env, ...env }, cwd, maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
      done(outcome(error?.code ?? 0, stdout, stderr)),
    );
    child.stdin.end(input);
  });
}

let lastTurn = Promise.resolve();

/** Runs the same bundle in this process, in a tenth of the time. Commands take turns, since each borrows `process`. */
function inThisProcess(args, options) {
  const turn = lastTurn.then(() => borrowingProcess(args, options));
  lastTurn = turn.catch(() => {});
  return turn;
}

async function borrowingProcess(args, { env, input = '', cwd = '.' }) {
  const { main } = await import(PROGRAM);
  const printed = { stdout: '', stderr: '' };
  const streamTo = (name) =>
    new Writable({
      write(chunk, _, done) {
        printed[name] += chunk;
        done();
      },
    });
  const borrowed = {
    stdin: Readable.from([Buffer.from(input)]),
    stdout: streamTo('stdout'),
    stderr: streamTo('stderr'),
    exit(status) {
      process.exitCode = status;
      throw EXITED;
    },
  };
  const own = Object.keys(borrowed).map((name) => [name, Object.getOwnPropertyDescriptor(process, name)]);
  const [ownEnv, ownCwd] = [{ ...process.env }, process.cwd()];
  for (const [name, value] of Object.entries(borrowed)) Object.defineProperty(process, name, { value });
  // A command that is given a proxy sets it for every `fetch` of the process.
  const ownDispatcher = getGlobalDispatcher();
  setEnv({ ...ownEnv, ...env });
  process.chdir(cwd);
  try {
    await main(['node', CLI, ...args]).catch((error) => error === EXITED || Promise.reject(error));
    return outcome(process.exitCode ?? 0, printed.stdout, printed.stderr);
  } finally {
    process.exitCode = undefined;
    process.chdir(ownCwd);
    setEnv(ownEnv);
    setGlobalDispatcher(ownDispatcher);
    for (const [name, descriptor] of own) Object.defineProperty(process, name, descriptor);
  }
}

/** Runs the built CLI: in the unit tests' own process. */
export const driftwatch = (args, options = {}) =>
  (process.env.CLI_IN_PROCESS ? inThisProcess : driftwatchProcess)(args, options);

/** Starts it, and gathers what it prints in `output`. */
export function startDriftwatch(args) {
  const child = Object.assign(spawn(process.execPath, [CLI, ...args]), { output: '' });
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      child.output += chunk;
    });
  }
  return child;
}
