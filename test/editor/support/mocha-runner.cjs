/** The entry point that VS Code calls in the extension host. */
exports.run = async () => {
  const { default: Mocha } = await import('mocha');
  // The editor's log is turned down to errors, which would silence the report too.
  Mocha.reporters.Base.consoleLog = console.error;
  const { files, timeout, grep } = JSON.parse(process.env.AGENT_JSON_HOST_TESTS);
  const mocha = new Mocha({ timeout, grep, slow: timeout, failZero: !grep });
  files.forEach((file) => mocha.addFile(file));
  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures > 0) {
    throw new Error(`${failures} extension-host tests failed.`);
  }
};
