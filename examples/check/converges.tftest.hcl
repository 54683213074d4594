# Put this in a module's tests/ folder. The test fails, and says why, unless the second plan is empty:
#
#   terraform test -json -verbose -filter=tests/converges.tftest.hcl | driftwatch explain - --fail-on any

run "apply" {}

run "plan_again" {
  command = plan
}
