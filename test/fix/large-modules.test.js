// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL.
import { expect, it } from 'vitest';
import { change, fixed, planWith, UNKNOWN } from './support.js';

// A module in the manner of the public registry's: switches, `try`, `lookup`, splats and loops over nested maps.
const MODULE = `variable "create" { default = true }
variable "name" {}
variable "tags" { default = {} }
variable "defaults" { default = {} }
variable "services" {
  type    = any
  default = {}
}
variable "kms_key_id" {
  type    = string
  default = null
}

locals {
  create = var.create && length(var.services) > 0
  key    = var.kms_key_id != null ? var.kms_key_id : try(aws_kms_key.this[0].arn, null)

  records = flatten([
    for service, settings in var.services : [
      for record in lookup(settings, "records", []) : merge(record, { service = service })
    ] if try(settings.create, true)
  ])
}

resource "aws_kms_key" "this" {
  count = local.create && var.kms_key_id == null ? 1 : 0
}

resource "aws_ebs_volume" "this" {
  for_each = { for k, v in var.services : k => v if local.create && try(v.create, true) }

  kms_key_id = try(each.value.kms_key_id, var.defaults.kms_key_id, local.key)
  tags       = merge({ "Name" = format("%s-%s", var.name, each.key) }, var.tags, try(each.value.tags, {}))
}

resource "aws_route53_record" "this" {
  for_each = { for record in local.records : "\${record.service}-\${record.type}" => record }

  name = each.value.name

  dynamic "alias" {
    for_each = length(keys(lookup(each.value, "alias", {}))) == 0 ? [] : [true]

    content {
      name = each.value.alias.name
    }
  }
}

resource "aws_lb_listener" "this" {
  count = local.create ? length(local.records) : 0

  dynamic "default_action" {
    for_each = try([local.records[count.index].redirect], [])

    content {
      dynamic "redirect" {
        for_each = [default_action.value]

        content {
          protocol = try(redirect.value.protocol, null)
        }
      }
    }
  }
}

output "volume_ids" {
  value = { for k, v in aws_ebs_volume.this : k => v.id }
}

output "key_id" {
  value = element(concat(aws_kms_key.this.*.key_id, [""]), 0)
}
`;

const ROOT = `locals {
  tags = { Env = "prod", BuiltAt = timestamp() }
}

resource "aws_kms_key" "data" {}

module "platform" {
  source = "org/platform/aws"

  name       = "shop"
  tags       = local.tags
  kms_key_id = aws_kms_key.data.key_id

  services = {
    off = { create = false, records = [{ name = "Off.example.com", type = "A" }] }
    web = {
      records = [
        { name = "www.example.com", type = "AAAA" },
        {
          name     = "shop.example.com"
          type     = "A"
          alias    = { name = "Edge.example.net" }
          redirect = { protocol = "https" }
        },
      ]
    }
  }
}
`;

const files = {
  'main.tf': ROOT,
  '.terraform/modules/modules.json': JSON.stringify({ Modules: [{ Key: 'platform', Dir: '.terraform/modules/p' }] }),
  '.terraform/modules/p/main.tf': MODULE,
};
const key = { key_id: '1234abcd-12ab-34cd-56ef-1234567890ab' };
key.arn = `arn:aws:kms:us-east-1:111122223333:key/${key.key_id}`;
const redirect = (protocol) => ({ default_action: [{ redirect: [{ protocol }] }] });

it.each([
  ['aws_ebs_volume.this["web"]', { kms_key_id: key.arn }, { kms_key_id: key.key_id }, 'data.key_id', 'data.arn'],
  [
    'aws_route53_record.this["web-A"]',
    { alias: [{ name: 'edge.example.net' }] },
    { alias: [{ name: 'Edge.example.net' }] },
    'Edge',
    'edge',
  ],
  ['aws_lb_listener.this[1]', redirect('HTTPS'), redirect('https'), '"https"', '"HTTPS"'],
  [
    'aws_ebs_volume.this["web"]',
    { tags: { BuiltAt: '2026-03-04T05:06:07Z' } },
    { tags: UNKNOWN },
    'timestamp() }\n}\n',
    'time_static.built_at.rfc3339 }\n}\n\nresource "time_static" "built_at" {}\n',
  ],
])(
  "a diff of %s in a downloaded module is patched in its caller's input (%#)",
  async (address, before, after, old, fresh) => {
    const plan = await planWith([change(`module.platform.${address}`, before, after)], {
      state: { 'aws_kms_key.data': key },
    });
    expect(fixed(files, plan).files).toEqual({ ...files, 'main.tf': ROOT.replace(old, fresh) });
  },
);
