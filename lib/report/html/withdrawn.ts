/** Takes the place of a saved page, so that a link to it still leads somewhere. */
export const WITHDRAWN_PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Withdrawn · driftwatch</title>
<p>This page was withdrawn: the release that saved it masked fewer secrets. <code>driftwatch report</code> writes today's.</p></html>
`;
