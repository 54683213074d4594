import type { PlanNote, SchemaFault } from '../plan/note.js';

const SCHEMA_FAULTS: Readonly<Record<SchemaFault, string>> = {
  'too-large': 'it is larger than 128 MiB',
  'not-gzip': 'it cannot be decompressed',
  damaged: 'it is cut short or damaged',
};

export function planNoteText(note: PlanNote): string {
  switch (note.kind) {
    case 'stream':
      return 'This is a -json stream, which holds no values: it cannot say why anything changes. Use `show -json` on the saved plan.';
    case 'damaged-stream':
      return 'Some lines of the stream are not valid JSON.';
    case 'wrong-tally':
      return 'The Plan: line does not agree with the resources that were read.';
    case 'damaged-block':
      return `Some lines of ${note.address} are missing or could not be read.`;
    case 'no-header':
      return `The header of ${note.address} is missing, so its address may lack a module or a key.`;
    case 'schema-unused':
      return `${note.file} was not used as a provider schema: ${SCHEMA_FAULTS[note.fault]}. Write it again with \`terraform providers schema -json\`.`;
  }
}
