# Written by `npm run mine`. To drop an entry, add it to scripts/knowledge/rejected.txt.
- {kind: release, types: [aws_emrserverless_application], paths: [maximum_capacity.disk], version: 4.42.0, symptom: spurious, source: https://github.com/hashicorp/terraform-provider-aws/issues/28027}
