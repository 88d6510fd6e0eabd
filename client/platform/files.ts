import * as vscode from 'vscode';
import { FileError, reasonOf } from '../../core/api/files';
import type { FilesAndFolders } from '../../core/api/platform/folders';
import { editorFiles } from '../editor-files';

export const filesAndFolders: FilesAndFolders = {
  ...editorFiles,
  async makeFolder(path) {
    try {
      await vscode.workspace.fs.createDirectory(vscode.Uri.parse(path));
    } catch (error) {
      throw new FileError(path, reasonOf(error));
    }
  },
};
