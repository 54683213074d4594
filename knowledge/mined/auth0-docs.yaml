# Written by `npm run mine`. To drop an entry, add it to scripts/knowledge/rejected.txt.
- {kind: order, types: [auth0_action], paths: [secrets_wo], source: https://github.com/auth0/terraform-provider-auth0/blob/HEAD/docs/resources/action.md, matters: true}
- {kind: order, types: [auth0_client], paths: [async_approval_notification_channels], source: https://github.com/auth0/terraform-provider-auth0/blob/HEAD/docs/resources/client.md, matters: true}
