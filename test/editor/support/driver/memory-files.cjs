const { posix } = require('node:path');
const { EventEmitter, Disposable, FileChangeType, FileSystemError, FileType } = require('vscode');

/** A file system that is on no disk and offers no search, as in a virtual workspace. */
exports.MemoryFiles = class MemoryFiles {
  #files = new Map();
  #changed = new EventEmitter();

  onDidChangeFile = this.#changed.event;

  stat(uri) {
    // A name without an extension is a folder, so that none has to be made.
    if (!posix.extname(uri.path)) {
      return { type: FileType.Directory, ctime: 0, mtime: 0, size: 0 };
    }
    const { content, mtime } = this.#file(uri);
    return { type: FileType.File, ctime: 0, mtime, size: content.length };
  }

  readDirectory(uri) {
    return [...this.#files.keys()]
      .filter((path) => posix.dirname(path) === uri.path)
      .map((path) => [posix.basename(path), FileType.File]);
  }

  readFile(uri) {
    return this.#file(uri).content;
  }

  writeFile(uri, content) {
    const type = this.#files.has(uri.path) ? FileChangeType.Changed : FileChangeType.Created;
    this.#files.set(uri.path, { content, mtime: Date.now() });
    this.#changed.fire([{ type, uri }]);
  }

  createDirectory() {}

  delete(uri) {
    throw FileSystemError.NoPermissions(uri);
  }

  rename(uri) {
    throw FileSystemError.NoPermissions(uri);
  }

  watch() {
    return Disposable.from();
  }

  #file(uri) {
    if (!this.#files.has(uri.path)) {
      throw FileSystemError.FileNotFound(uri);
    }
    return this.#files.get(uri.path);
  }
};
