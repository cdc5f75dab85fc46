import { api, dataOf } from "../api/client";

export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const fetchArtifact = (id: string, path: string) =>
  dataOf(
    api.GET("/api/conversations/{id}/artifacts/{path}", {
      params: { path: { id, path } },
      parseAs: "blob",
    }),
  );

/** A plain link could not carry the token. */
export const download = async (id: string, path: string) =>
  saveAs(nameOf(path), await fetchArtifact(id, path));

export function saveAs(name: string, content: BlobPart) {
  // With no type of its own, the file cannot be opened as a page of this origin.
  const bytes = new Blob([content], { type: "application/octet-stream" });
  const href = URL.createObjectURL(bytes);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

export const dataUrl = (file: Blob) =>
  new Promise<string>((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(file);
  });

/** For a query of a file: once while it is shown, and again the next time, as it may be edited. */
export const readOnce = { staleTime: Infinity, gcTime: 0 };
