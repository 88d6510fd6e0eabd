import type { FilesAndFolders } from '../../core/api/platform/folders';
import { makeFolder } from '../../disk/folders';
import { files } from '../files';

export const filesAndFolders: FilesAndFolders = { ...files, makeFolder };
