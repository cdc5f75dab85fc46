import { ApiError, type Schema } from "./client";
import { authorization } from "./token";

export const MAX_FILES = 100;
export const MAX_MEGABYTES = 100;

/** With XMLHttpRequest, as `fetch` does not report how much it has sent. */
export function upload(file: File, onProgress: (progress: number) => void, signal: AbortSignal) {
  return new Promise<Schema["Attachment"]>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/api/attachments?${new URLSearchParams({ name: file.name })}`);
    request.setRequestHeader("Authorization", authorization());
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = () => reject(new Error("The upload broke off."));
    request.onload = () => {
      if (request.status === 201) resolve(request.response);
      else reject(new ApiError(request.status, request.response?.detail ?? request.statusText));
    };
    signal.onabort = () => request.abort();
    request.send(file);
  });
}
