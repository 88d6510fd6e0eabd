// The bundle copies all of a CommonJS library's exports for each file that imports a value from it.
export * from 'vscode-languageserver/node';
