const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Listens, ahead of all others, for Ctrl-C, a kill and a closed terminal. Returns the function that stops listening. */
export function onInterruption(listener: (signal: NodeJS.Signals) => void): () => void {
  for (const signal of SIGNALS) process.prependListener(signal, listener);
  return () => {
    for (const signal of SIGNALS) process.off(signal, listener);
  };
}
