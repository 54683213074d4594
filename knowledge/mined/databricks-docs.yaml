# Written by `npm run mine`. To drop an entry, add it to scripts/knowledge/rejected.txt.
- {kind: order, types: [databricks_ai_gateway_model_service], paths: [destinations], source: https://github.com/databricks/terraform-provider-databricks/blob/HEAD/docs/resources/ai_gateway_model_service.md, matters: true}
