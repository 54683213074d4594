/** One state, and how to plan it. Paths are absolute. */
export interface Stack {
  readonly name: string;
  readonly folder: string;
  readonly foundAs: 'root' | 'terragrunt' | 'atlantis' | 'setting';
  readonly isUnit: boolean;
  /** Without one, the workspace that is selected in the folder. */
  readonly workspace?: string;
  readonly varFiles: readonly string[];
  /** As `-backend-config` takes them: files, or `key=value`. */
  readonly backendConfig: readonly string[];
  readonly tool?: string;
}

/** What a setting or `atlantis.yaml` says of a stack. */
export type Declared = Omit<Stack, 'name' | 'isUnit'> & { readonly name?: string };

/** A folder with code that nothing calls, and that is not planned. */
export interface LeftOut {
  readonly name: string;
  readonly because: 'module' | 'example' | 'hidden' | 'skipped' | 'not-generated';
}
