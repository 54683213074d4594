import { resolve } from 'node:path';
import type { PlacedPlan, StackCauseLead } from '../../check/stack-causes.js';
import { applyFixes } from '../../fix/apply.js';
import type { Fix } from '../../fix/fix.js';
import { patchOf } from '../../fix/patch.js';
import type { CodeLocation } from '../../plan/model.js';
import { locationOf } from '../../source/syntax/lines.js';
import type { Range, SourceFile } from '../../source/syntax/tree.js';
import { fixesIn } from './code-fixes.js';
import { CodeFolder, posixPath } from './code-folder.js';
import type { FixRequest } from './read-code.js';

/** Reads the code of a repository's stacks, and names each file from one folder, whichever stack it is seen from. */
export class CodeLeads {
  private readonly base: string;
  private readonly files = new Map<string, SourceFile>();

  constructor(base: string) {
    this.base = base;
  }

  /** Throws as `fixesIn` does. */
  async of(directory: string, request: FixRequest): Promise<PlacedPlan> {
    const folder = new CodeFolder(directory);
    const { fixes, changes, mask, parser } = await fixesIn(folder, request);
    const pathOf = ({ path }: SourceFile): string => posixPath(this.base, resolve(directory, folder.realPath(path)));
    const lineOf = (place: Range): CodeLocation => ({ file: pathOf(place.file), line: locationOf(place).line });

    const leadOf = (fix: Fix): StackCauseLead => {
      const { addresses, verdict, diagnosis, attributes, doubts, declined, safety, init } = fix;
      const lead = { addresses, verdict, diagnosis, attributes, doubts, declined, source: lineOf(fix.source) };
      if (safety === 'manual') return lead;
      const edits = fix.edits.map((edit) => ({ ...edit, file: this.shared(edit.file, pathOf(edit.file)) }));
      const shown = patchOf(applyFixes([fix], parser).files, mask, posixPath(this.base, directory) || '.').text;
      return { ...lead, patch: { safety, init, edits, shown } };
    };
    return {
      leads: fixes.map(leadOf),
      changes: changes.map(({ places, ...change }) => ({
        ...change,
        places: places.map(({ attribute, place }) => ({ ...lineOf(place), attribute: attribute?.path })),
      })),
    };
  }

  /** One copy of a file serves all stacks, unless it was edited between their plans. */
  private shared(file: SourceFile, path: string): SourceFile {
    const known = this.files.get(path);
    if (known?.text === file.text) return known;
    const copy = { path, text: file.text, dialect: file.dialect };
    this.files.set(path, copy);
    return copy;
  }
}
