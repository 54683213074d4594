const PROXY_VARIABLE = /^(?:https?|all)_proxy$/i;

export const hasProxy = (): boolean => Object.keys(process.env).some((name) => PROXY_VARIABLE.test(name));

/**
 * Sends this process's `fetch`, and so its requests to GitHub, GitLab and Slack, through the proxy that the
 * environment names. undici's own EnvHttpProxyAgent knows no ALL_PROXY, so it would disagree with the AWS clients.
 */
export async function proxyFetch(): Promise<void> {
  if (!hasProxy()) return;
  const [{ default: undici }, { getProxyForUrl }] = await Promise.all([import('undici'), import('proxy-from-env')]);
  const factory = (origin: string | URL, options: object): import('undici').Dispatcher => {
    const proxy = getProxyForUrl(String(origin));
    return proxy ? new undici.ProxyAgent({ uri: proxy, proxyTunnel: false }) : new undici.Pool(origin, options);
  };
  undici.setGlobalDispatcher(new undici.Agent({ factory }));
}
