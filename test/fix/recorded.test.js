import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CASES, recorded } from './cases.js';
import { placeOf } from './support.js';

/** Text lacks the state of other resources, most of what the refresh found, and how a document is spaced. */
const NEED_JSON = ['attachments', 'returned', 'spellings', 'volatile'];

describe.each(readdirSync(CASES).filter((name) => existsSync(join(CASES, name, 'plan.json'))))('%s', (name) => {
  const { files, at, fix } = recorded(name);
  let shared;
  const fromJson = () => (shared ??= fix());

  it('names the line, and gives the patch that Terraform was seen to accept', async () => {
    const { fixes, summary, patch, exactPatch } = await fromJson();
    await expect(`${summary.join('\n')}\n\n${exactPatch}`).toMatchFileSnapshot(
      `../fixtures/fixes/${name}/expected.patch`,
    );
    expect(fixes.map(({ source }) => placeOf(source)).filter((place) => at.includes(place))).not.toEqual([]);
    expect(patch.isMasked).toBe(false);
  });

  if (name === 'outside-setting') {
    it("adopts nothing from the plan's text, which does not show the refresh", async () => {
      expect((await fix(files, 'plan.txt')).files).toEqual(files);
    });
  } else if (!NEED_JSON.includes(name)) {
    it("gives the same patch from the plan's text", async () => {
      expect((await fix(files, 'plan.txt')).files).toEqual((await fromJson()).files);
    });
  } else {
    it("patches no other place from the plan's text", async () => {
      const patchedBy = ({ summary }) => summary.filter((line) => !line.startsWith('manual'));
      const fromText = patchedBy(await fix(files, 'plan.txt'));
      expect(fromText).not.toEqual([]);
      expect(patchedBy(await fromJson())).toEqual(expect.arrayContaining(fromText));
    });
  }

  it('changes nothing in a second run', async () => {
    const once = (await fromJson()).files;
    expect((await fix(once)).files).toEqual(once);
  });
});
