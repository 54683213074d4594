// Code with diffs that never end, and the edits that a pull request may make to it. `§` stands for `$`.

/** Each has its value on the target branch first. */
export const KNOBS = {
  action: ['"read"', '"*"'],
  port: ['443', '22'],
  team: ['"web"', '"data"'],
  tier: ['"gold"', '"free"'],
  greeting: ['hello', 'goodbye'],
  moduleInput: ['"blue"', '"green"'],
  moduleSuffix: ['v1', 'v2'],
  services: ['{ a = 1, b = 2 }', '{ a = 1, b = 3 }', '{ a = 1, b = 2, c = 3 }', '{ a = 1 }'],
  revision: ['"r1"', '"r2"', '"r0"'],
  length: ['8', '12'],
  keeper: ['"k1"', '"k2"'],
  range: ['"10.0.0.0/16"', '"0.0.0.0/0"'],
  isSecret: ['true', 'false'],
  createsFirst: ['true', 'false'],
  provisioner: ['', 'provisioner "local-exec" { command = "echo run > ran" }'],
  extra: ['', 'resource "terraform_data" "extra" {}'],
};

/** These change nothing that an apply does. */
export const IDLE_KNOBS = {
  comment: ['', '# A remark.'],
  unused: ['1', '2'],
  note: ['"a"', '"b"'],
  margin: ['', '   '],
};

export function codeWith(chosen) {
  const all = Object.entries({ ...KNOBS, ...IDLE_KNOBS });
  const knob = Object.fromEntries(all.map(([name, [first]]) => [name, chosen[name] ?? first]));
  const files = {
    '.gitignore': '.terraform*\n*.tfstate*\n*.json\ntfplan\nran\n',
    'terraform.tfvars': `tier = ${knob.tier}\n`,
    'script.tftpl': `echo ${knob.greeting} §{at}\n`,
    'labels/main.tf': `variable "colour" {}
resource "terraform_data" "label" { input = "§{var.colour}-§{timestamp()}" }
output "name" { value = "§{terraform_data.label.output}-${knob.moduleSuffix}" }
`,
    'main.tf': `variable "tier" {}
variable "team" { default = ${knob.team} }

locals {
  now      = timestamp()
  unused   = ${knob.unused}
  settings = { port = ${knob.port}, note = ${knob.note} }
}

resource "terraform_data" "policy" {
  input = ${knob.margin}jsonencode({
    ${knob.comment}
    Action = ${knob.action}
    Port   = local.settings.port
    Owner  = "§{var.team}/§{var.tier}"
    At     = local.now
  })
}

resource "terraform_data" "script" {
  triggers_replace = templatefile("§{path.module}/script.tftpl", { at = local.now })
  ${knob.provisioner}
  lifecycle { create_before_destroy = ${knob.createsFirst} }
}

module "labels" {
  source = "./labels"
  colour = ${knob.moduleInput}
}

resource "terraform_data" "named" { input = module.labels.name }

resource "terraform_data" "service" {
  for_each = ${knob.services}
  input    = "§{each.value}@§{local.now}"
}

resource "terraform_data" "revision" { input = ${knob.revision} }
resource "terraform_data" "database" {
  lifecycle { replace_triggered_by = [terraform_data.revision] }
}

resource "random_password" "token" {
  length  = ${knob.length}
  keepers = { all = "§{${knob.keeper}}-§{local.now}" }
}

${knob.extra}

output "range" { value = ${knob.range} }
output "code" {
  value     = "open sesame"
  sensitive = ${knob.isSecret}
}
output "policy" { value = terraform_data.policy.output }
`,
  };
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replaceAll('§', '$')]));
}
