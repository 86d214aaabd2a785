async function filesOf(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith('.')) return [];
  if (entry.isFile) return [await new Promise<File>((entry as FileSystemFileEntry).file.bind(entry))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder is read in batches, of which the last is empty.
  for (let batch; (batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader))).length;)
    for (const child of batch) files.push(...(await filesOf(child)));
  return files;
}

/** The files that were dropped, with those inside folders. Call it during the event. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesOf(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}
