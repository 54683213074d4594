# Written by `npm run mine`. To drop an entry, add it to scripts/knowledge/rejected.txt.
- {kind: release, types: [azurerm_function_app], paths: [connection_string], version: 1.41.0, symptom: order, source: https://github.com/hashicorp/terraform-provider-azurerm/issues/5319}
- {kind: release, types: [azurerm_iothub], paths: [endpoint.batch_frequency_in_seconds, endpoint.max_chunk_size_in_bytes, endpoint.encoding, endpoint.file_name_format], version: 1.24.0, symptom: spurious, source: https://github.com/hashicorp/terraform-provider-azurerm/issues/2951}
- {kind: release, types: [azurerm_synapse_spark_pool], paths: [node_count], version: 3.116.0, symptom: spurious, source: https://github.com/hashicorp/terraform-provider-azurerm/issues/26953}
- {kind: release, types: [azurerm_kubernetes_cluster], paths: [oidc_issuer_enabled], version: 4.68.0, symptom: unset, source: https://github.com/hashicorp/terraform-provider-azurerm/issues/32117}
- {kind: release, types: [azurerm_network_function_collector_policy], paths: [ipfx_ingestion.source_resource_ids], version: 4.14.0, symptom: order, source: https://github.com/hashicorp/terraform-provider-azurerm/issues/27915}
