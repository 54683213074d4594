"""moto's server, with the parts of CloudFormation and of other APIs that it lacks, so that code runs on it unchanged."""

import copy
import json
import secrets
from importlib.resources import files

import xmltodict
from cfnlint.data.schemas.providers.us_east_1 import types as SCHEMA_FILES
from moto.awslambda.models import EventSourceMapping
from moto.cloudformation import parsing
from moto.cloudformation.models import Stack
from moto.cognitoidp.models import CognitoIdpIdentityProvider
from moto.core.common_models import CloudFormationModel
from moto.core.responses import ActionResult
from moto.dynamodb.models import dynamodb_backends
from moto.dynamodb.models.table import Table
from moto.dynamodb.responses import DynamoHandler
from moto.ec2.models.elastic_network_interfaces import NetworkInterfaceBackend
from moto.ec2.responses import route_tables
from moto.elb.models import FakeHealthCheck, LoadBalancer
from moto.guardduty.models import Detector
from moto.s3.responses import S3Response
from moto.secretsmanager.models import secretsmanager_backends
from moto.server import main


class Secret(CloudFormationModel):
    # moto tells a model's service from this.
    __module__ = "moto.secretsmanager"
    cloudformation_type = staticmethod(lambda: "AWS::SecretsManager::Secret")
    cloudformation_name_type = staticmethod(lambda: "Name")

    def __init__(self, arn):
        self.physical_resource_id = arn

    @classmethod
    def create_from_cloudformation_json(cls, name, resource, account, region, **_):
        text = resource["Properties"].get("SecretString", secrets.token_hex(24))
        backend = secretsmanager_backends[account][region]
        return cls(json.loads(backend.create_secret(name, text, None, None, None, None, None, [], False))["ARN"])

    @classmethod
    def update_from_cloudformation_json(cls, original_resource, cloudformation_json, account_id, region_name, **_):
        if text := cloudformation_json["Properties"].get("SecretString"):
            backend = secretsmanager_backends[account_id][region_name]
            backend.update_secret(original_resource.physical_resource_id, secret_string=text)
        return original_resource

    def delete(self, account, region):
        secretsmanager_backends[account][region].delete_secret(self.physical_resource_id, None, True)


class FunctionUrl(CloudFormationModel):
    __module__ = "moto.awslambda"
    cloudformation_type = staticmethod(lambda: "AWS::Lambda::Url")
    physical_resource_id = "url"

    @classmethod
    def create_from_cloudformation_json(cls, *_, **__):
        return cls()

    def get_cfn_attribute(self, _):
        return "https://buttons.invalid/"


# moto reaches for Docker as soon as a mapping would invoke a function. The tests poll the queues themselves.
parsing.NULL_MODELS.append(EventSourceMapping.cloudformation_type())

moto_name = parsing.parse_resource_and_generate_name


def name_resource(logical_id, resource, resources):
    named = moto_name(logical_id, resource, resources)
    return (*named[:2], f"{named[2]}.fifo") if resource["Properties"].get("FifoQueue") and named else named


def replacing_properties(resource_type):
    """By AWS's own schema of the type."""
    schema = json.loads((files("cfnlint.data.schemas.resources") / f"{SCHEMA_FILES[resource_type]}.json").read_text())
    paths = schema.get("createOnlyProperties", []) + schema.get("conditionalCreateOnlyProperties", [])
    return {path.split("/")[2] for path in paths}


moto_update = parsing.ResourceMap.update
moto_update_resource = parsing.parse_and_update_resource


def update_stack(resources, template, parameters=None):
    resources.previous = resources._resource_json_map
    moto_update(resources, template, parameters)


def update_resource(logical_id, resource, resources, account_id, region_name):
    """Replaces a resource where CloudFormation would. moto has its own ideas, and loses a table on any change."""
    old, new = resources.previous[logical_id].get("Properties", {}), resource["Properties"]
    if any(old.get(name) != new.get(name) for name in replacing_properties(resource["Type"])):
        return parsing.parse_and_create_resource(logical_id, resource, resources, account_id, region_name)
    if resource["Type"] in ("AWS::Lambda::Function", Secret.cloudformation_type()):
        return moto_update_resource(logical_id, resource, resources, account_id, region_name)
    return resources[logical_id]


moto_delete = parsing.ResourceMap.delete


def delete_stack(resources):
    for logical_id, resource in resources._resource_json_map.items():
        # A stack that is deleted was created in full, so the two policies mean the same.
        if resource.get("DeletionPolicy") == "RetainExceptOnCreate" or resources[logical_id] is None:
            resource["DeletionPolicy"] = "Retain"
    moto_delete(resources)


moto_update_stack = Stack.update


def update_or_roll_back(stack, *args, **keywords):
    """A secret of this name makes one update fail, which leaves the template and the parameters as they were."""
    if "fail-next-update" not in secretsmanager_backends[stack.account_id][stack.region_name].secrets:
        return moto_update_stack(stack, *args, **keywords)
    del secretsmanager_backends[stack.account_id][stack.region_name].secrets["fail-next-update"]
    stack.status = "UPDATE_ROLLBACK_COMPLETE"


moto_put_bucket = S3Response._bucket_response_put


def put_bucket(response, request, name, query):
    """moto drops the tags that come with CreateBucket."""
    answer = moto_put_bucket(response, request, name, query)
    if not query and response.body:
        given = xmltodict.parse(response.body, force_list=["Tag"])["CreateBucketConfiguration"].get("Tags") or {}
        response.backend.put_bucket_tagging(name, {tag["Key"]: tag["Value"] for tag in given.get("Tag", [])})
    return answer


S3Response._bucket_response_put = put_bucket
Stack.update = update_or_roll_back
parsing.parse_resource_and_generate_name = name_resource
parsing.parse_and_update_resource = update_resource
parsing.ResourceMap.update = update_stack
parsing.ResourceMap.delete = delete_stack


# The rest is for the cases of `fix`. moto returns what it was given where these services return more, and lacks some calls.

moto_identity_provider = CognitoIdpIdentityProvider.to_json


def describe_identity_provider(provider, extended=False):
    """Cognito adds to the details that it was given."""
    described = moto_identity_provider(provider, extended)
    if extended and described["ProviderType"] == "OIDC":
        described["ProviderDetails"] = {"attributes_url_add_attributes": "false"} | described["ProviderDetails"]
    return described


AGENTS = ["EKS_ADDON_MANAGEMENT", "ECS_FARGATE_AGENT_MANAGEMENT", "EC2_AGENT_MANAGEMENT"]
moto_detector = Detector.to_json


def describe_detector(detector):
    """GuardDuty lists every agent of its runtime monitoring, in an order of its own."""
    for feature in detector.features:
        if feature["name"] == "RUNTIME_MONITORING":
            given = {agent["name"]: agent["status"] for agent in feature.get("additionalConfiguration", [])}
            feature["additionalConfiguration"] = [{"name": name, "status": given.get(name, "DISABLED")} for name in AGENTS]
    return moto_detector(detector)


def propagation(is_enabled):
    """EC2's EnableVgwRoutePropagation or DisableVgwRoutePropagation."""

    def answer(request):
        table = request.ec2_backend.get_route_table(request._get_param("RouteTableId"))
        gateway = request._get_param("GatewayId")
        others = [other for other in getattr(table, "gateways", []) if other != gateway]
        table.gateways = [*others, gateway] if is_enabled else others
        return ActionResult({})

    return answer


PROPAGATING_GATEWAYS = """<propagatingVgwSet>
{% for gateway in route_table.gateways %}<item><gatewayId>{{ gateway }}</gatewayId></item>{% endfor %}
</propagatingVgwSet>"""

moto_modify_interface = NetworkInterfaceBackend.modify_network_interface_attribute


def modify_interface(backend, eni_id, *args, **keywords):
    """The groups of an instance are those of its primary interface."""
    moto_modify_interface(backend, eni_id, *args, **keywords)
    interface = backend.get_network_interface(eni_id)
    if interface.instance and interface.device_index == 0:
        interface.instance.security_groups = list(interface._group_set)


moto_load_balancer = LoadBalancer.__init__


def create_load_balancer(balancer, *args, **keywords):
    """A classic load balancer always has a health check, and the provider crashes on one that has none."""
    moto_load_balancer(balancer, *args, **keywords)
    balancer.health_check = FakeHealthCheck(5, 10, 2, 30, "TCP:80")


moto_update_table = DynamoHandler.update_table
moto_table = Table.describe


def update_table(request):
    """Makes the replicas of a global table, each a table of its region."""
    table = request.dynamodb_backend.get_table(request.body["TableName"])
    for update in request.body.get("ReplicaUpdates", []):
        if region := update.get("Create", {}).get("RegionName"):
            table.regions = [*getattr(table, "regions", [table.region_name]), region]
            replica = copy.copy(table)
            replica.region_name, replica.tags = region, []
            replica.table_arn = table.table_arn.replace(table.region_name, region)
            dynamodb_backends[table.account_id][region].tables[table.name] = replica
    return moto_update_table(request)


def describe_table(table, base_key="TableDescription"):
    described = moto_table(table, base_key)
    if others := [region for region in getattr(table, "regions", []) if region != table.region_name]:
        described[base_key]["Replicas"] = [{"RegionName": region, "ReplicaStatus": "ACTIVE"} for region in others]
    return described


CognitoIdpIdentityProvider.to_json = describe_identity_provider
Detector.to_json = describe_detector
route_tables.RouteTables.enable_vgw_route_propagation = propagation(True)
route_tables.RouteTables.disable_vgw_route_propagation = propagation(False)
route_tables.DESCRIBE_ROUTE_TABLES_RESPONSE = route_tables.DESCRIBE_ROUTE_TABLES_RESPONSE.replace(
    "</routeSet>", f"</routeSet>{PROPAGATING_GATEWAYS}"
)
NetworkInterfaceBackend.modify_network_interface_attribute = modify_interface
LoadBalancer.__init__ = create_load_balancer
DynamoHandler.update_table = update_table
Table.describe = describe_table
main()
