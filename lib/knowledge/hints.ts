// What the names of attributes suggest, across providers. A hint can make a cause likely, or raise a doubt.
// It never proves anything: noise needs a fact, the configuration or history (see evidence.ts).

const choice = (list: string): string => list.trim().split(/\s+/).join('|');
/** Matches a name that ends in one of these words, or its plural. */
export const endingIn = (list: string): RegExp => new RegExp(`(?:^|_)(?:${choice(list)})(?:e?s)?$`);
/** Matches a name that has one of these words, or its plural, anywhere. */
export const having = (list: string): RegExp => new RegExp(`(?:^|_)(?:${choice(list)})s?(?:_|$)`);

// Whose words a value holds.

export const TAGS = /^(?:tags|tags_all|labels|user_labels|resource_labels|default_tags)$/;
export const USERS_MAPS = endingIn(
  'tag tags_all label annotation variable env env_var environment data app_setting trigger triggers_replace keeper input selector set dimension argument substitution request_parameter',
);
export const FREE_TEXT = endingIn(
  'value input content description comment body data command arg argument password secret token string display_name title message trigger triggers_replace',
);
/** Tags and labels under a platform's own prefix, whichever provider shows them. */
export const SYSTEM_KEY = /^(?:kubernetes\.io\/metadata\.|aws:|goog-|hidden-)/;
/** Labels and annotations under a vendor's domain, such as `run.googleapis.com/`. */
export const VENDORS_KEY = /^[\w.-]{1,250}\.(?:com|io|dev)\//;

// Who gives an attribute its value.

export const COMPUTED =
  /^(?:id|arn|uid|etag|version|revision|generation|output|result|metadata|status|state|self_link|fingerprint|tags_all|(?:qualified|invoke|terraform|effective|latest|last|current)_\w+|\w*(?:version_id|_fingerprint|_status)|\w*(?:created|updated|modified|deleted|creation|create|update)(?:_(?:at|on|by|time|date|timestamp))?)$/;
export const BOOKKEEPING = /^(?:u?id|etag|(?:\w+_)?(?:created|updated|modified)(?:_at|_on|_time)?)$/;
export const ONLY_USERS_SET = /^(?:triggers|triggers_replace|keepers)$/;
/** A provider marks such a flag unknown when the apply is going to act on it. */
export const ANNOUNCES_WORK = having('pending needs renewal');
/** A value that says that nobody chose one. */
export const NOT_CHOSEN = /^(?:-1|none|no-?op|default|auto|automatic|standard|(?:\w+_)?unspecified)$/i;
/** The argument that switches its block on. */
export const SWITCH = /^enabled?$/;
/** Lists that another resource is apt to add to. */
export const COLLECTIONS = endingIn(
  'member user group team rule route ingress egress policies attachment binding collaborator annotation label tag',
);
export const LIST_OF_REFERENCES = /_(?:ids|arns)$/;

// What kind of value it is.

export const REFERENCE = endingIn(
  'id arn name link url uri key role group network subnet subnetwork scope principal account project cluster policy image user team owner member zone topic bucket certificate profile template definition parent target',
);
export const STATEFUL = endingIn(
  'database datastore bucket volume disk table file_system filesystem snapshot snapshot_copy repository vault secret',
);
export const VERSION = having('version release runtime engine tag revision');
export const UPGRADED_BY_SERVICE = having('version revision');
export const HAS_REVISIONS = having('arn layer image definition');
export const GIT_REF = having('branch ref label pattern');
export const DEADLINE = /expir|end|until|start|valid|not_after/;
export const HOST_NAME = having(
  'domain host hostname fqdn dns zone cname alias nameserver name_server record rrdata endpoint san subject_alternative_name',
);
export const DNS_RESOURCE = /dns|route53|record|zone|domain/;
/** One of a service's own fixed words. */
export const A_CHOICE =
  /(?:^|_)(?:protocol|action|tier|sku|sku_name|location|region|mode|state|status|engine|level|effect|direction|access|day|day_of_week|window|severity|frequency)s?$|^(?:(?:storage|volume|instance|os|account|target|record)_)?type$|^vm_size$/;
export const A_QUERY = having('query sql statement expression filter condition');

// Where a small difference is apt to have an effect.

export const ORDERED = endingIn(
  `command cmd arg argument entrypoint entry_point ordered_\\w{1,60} init_container layer step stage dns_server nameserver name_server resolver
   search value key_schema column field order preference priority chain middleware cipher pipeline processor path route sort_key cluster_by clustering`,
);
/** Lists whose first element may be tried or counted first. */
export const FIRST_MAY_WIN = having(
  'default primary preferred fallback failover pool backend upstream interface dns certificate instance_type algorithm key',
);
/** Where each element says where it stands, its place in the list is apt to say nothing. */
export const RANKS = ['priority', 'rule_no', 'rule_number', 'order', 'precedence', 'sequence', 'Priority'];
/** Paths of texts that are stored and handed on byte for byte. */
export const KEPT_VERBATIM =
  /^(?:(?:insecure_)?value|secret_string|user_data|custom_data|data\..*|environment\.variables\..*)$/;
/** Documents whose keys are in an order, as those of an index are. */
export const ORDERED_KEYS = /^(?:keys?|sort|index_keys?)$/;
export const ZERO_IS_A_VALUE = having(
  'concurrency concurrent parallelism replica desired weight limit quota retry retries attempt user group uid gid temperature',
);
/** Blocks that say something just by being there. */
export const PRESENCE_COUNTS = endingIn(
  'ingress egress allow block deny count none captcha challenge selector empty_dir rule from to auto automatic',
);
export const KEEPS_CASE = endingIn(
  'name key path prefix suffix pattern id identifier file filename url uri branch policy expression query filter',
);
/** These are compared letter by letter by whoever receives them. */
export const MATCHED_EXACTLY = having(
  'redirect callback issuer discovery audience origin logout reply identifier entity client id',
);
export const SLASH_MATTERS = having('prefix key path pattern route');
export const SPACE_MATTERS = /delim|separator|prefix|suffix|pattern|format/;
/** Documents that a program of the user's reads, or that match on types: there `1` is not `"1"`, nor `[]` nothing. */
export const READ_STRICTLY = having(
  'pattern value manifest schema input content body data payload filter definition string parameter',
);
/** YAML in which comments are only comments. */
export const PLAIN_DATA = having('values yaml manifest config configuration spec buildspec');

// Paths.

/** Names that providers give to what they upload from the machine that plans. */
export const LOCAL_FILE =
  /^(?:filename|source|source_(?:dir|file|path)|output_path|local_\w+|keyring|chart|context|(?:kube)?config_path|\w{0,60}(?:zip|archive|package)\w{0,60})$/;
export const ANY_FILE = endingIn('file filename path dir directory folder cache config');
/** Paths on the far side: in a container, a URL or a bucket. */
export const REMOTE_PATH = having(
  'mount container host health check probe http remote destination target s3 volume route log',
);
/** Where checkouts and home folders lie. */
export const MACHINE_ROOT =
  /^(?:[a-z]:\/|~\/|\.\.\/|\/(?:home|Users|root|tmp|private|builds?|workspaces?|runner|codebuild|github|agent|azp|__w|atlantis[\w-]*|var\/(?:folders|lib\/(?:jenkins|buildkite-agent)|jenkins_home)|opt\/(?:actions-runner|atlassian)|mnt\/[a-z])\/)|(?:^|\/)\.(?:terraform|terragrunt-cache|atlantis)\//i;
