import { hasProxy } from '../proxy.js';
import type { ClientConfig } from './clients.js';

/** For the clients of a command on someone's machine or runner: through its proxy, and never waiting for ever. */
export async function callerConfig(): Promise<ClientConfig> {
  // The SDK reads no proxy variable itself. The agent reads them all, NO_PROXY included.
  const agent = hasProxy() ? new (await import('proxy-agent')).ProxyAgent() : undefined;
  return { requestHandler: { httpAgent: agent, httpsAgent: agent, connectionTimeout: 10_000, socketTimeout: 60_000 } };
}
