/** Makes these the process's only environment variables. One that is undefined is left out. */
export function setEnv(variables) {
  for (const name of Object.keys(process.env)) if (variables[name] === undefined) delete process.env[name];
  for (const [name, value] of Object.entries(variables)) if (value !== undefined) process.env[name] = value;
}
