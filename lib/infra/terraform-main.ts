import { GENERATED_HEADER } from '../wiring/names.js';

export const ASSET_BUCKET_PARAMETER = 'AssetBucket';
export const TEMPLATE_HASH_PARAMETER = 'TemplateHash';

/** An HCL string is a JSON string in which `${` and `%{` are escaped too. */
export const quoted = (text: string): string => JSON.stringify(text).replace(/([$%])\{/g, '$1$1{');

const NO_DEFAULT_TAGS = `# An object takes 10 tags, and the provider may have more.
  override_provider {
    default_tags {
      tags = {}
    }
  }`;

export const mainTf = (stackName: string): string => `${GENERATED_HEADER}

terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = ">= 5.24"
    }
  }
}

variable "tags" {
  description = "Tags for all that is deployed."
  type        = map(string)
  default     = {}
}

variable "cloudformation_role_arn" {
  description = "A role for CloudFormation to deploy with. By default it uses the caller's permissions."
  type        = string
  default     = null
}

# It holds the functions' code and the template, and never a plan.
resource "aws_s3_bucket" "assets" {
  bucket_prefix = "driftwatch-assets-"
  force_destroy = true
  tags          = var.tags
}

# Each file is named for its content. An old one goes only after the stack's update, since a rollback needs it.
resource "aws_s3_object" "code" {
  for_each = fileset("\${path.module}/assets", "*.zip")

  bucket = aws_s3_bucket.assets.id
  key    = each.key
  source = "\${path.module}/assets/\${each.key}"

  ${NO_DEFAULT_TAGS}

  lifecycle {
    create_before_destroy = true
    ignore_changes        = [source]
  }
}

locals {
  # Parsed, so that the line endings of a checkout make no difference.
  template = jsonencode(jsondecode(file("\${path.module}/template.json")))
}

resource "aws_s3_object" "template" {
  bucket  = aws_s3_bucket.assets.id
  key     = "\${sha256(local.template)}.json"
  content = local.template

  ${NO_DEFAULT_TAGS}
}

resource "aws_cloudformation_stack" "this" {
  name         = ${quoted(stackName)}
  template_url = "https://\${aws_s3_bucket.assets.bucket_regional_domain_name}/\${aws_s3_object.template.key}"
  capabilities = ["CAPABILITY_IAM"]
  iam_role_arn = var.cloudformation_role_arn
  tags         = var.tags

  # After an update that rolled back, the state has the new template_url, which is never read back. Parameters are
  # read back, so the hash makes the next plan try again.
  parameters = {
    ${ASSET_BUCKET_PARAMETER}  = aws_s3_bucket.assets.id
    ${TEMPLATE_HASH_PARAMETER} = sha256(local.template)
  }

  depends_on = [aws_s3_object.code]
}
`;
