import { CloudFormationClient, DescribeStacksCommand } from '@aws-sdk/client-cloudformation';
import { GetFunctionConfigurationCommand, LambdaClient } from '@aws-sdk/client-lambda';
import { DEPLOYMENT_ERRORS } from '../../report/errors/deployment.js';
import { RequestError } from '../../service/errors.js';
import { ENTRY_OUTPUT, WIRING_VARIABLE, type Wiring } from '../../wiring/names.js';
import { callerConfig } from './caller-config.js';

/** Finds a deployment by the name of its CloudFormation stack, with the caller's AWS credentials and region. */
export async function findDeployment(stackName: string): Promise<Wiring> {
  const config = await callerConfig();
  try {
    const { Stacks } = await new CloudFormationClient(config).send(new DescribeStacksCommand({ StackName: stackName }));
    const entry = Stacks?.[0]?.Outputs?.find(({ OutputKey }) => OutputKey?.includes(ENTRY_OUTPUT))?.OutputValue;
    if (entry) {
      const request = new GetFunctionConfigurationCommand({ FunctionName: entry });
      const { Environment } = await new LambdaClient(config).send(request);
      return JSON.parse(Environment?.Variables?.[WIRING_VARIABLE] ?? '');
    }
  } catch (error) {
    throw new RequestError(DEPLOYMENT_ERRORS.unusable(stackName, (error as Error).message));
  }
  throw new RequestError(DEPLOYMENT_ERRORS.unusable(stackName));
}
