"""Talks through the official client: client_1_0.py URL JSONRPC|HTTP+JSON|GRPC stream|block TEXT...

A text answers the task that waits, or else starts one; "get ID" asks for a task instead. Prints, for each text, a line
of JSON with what the client understood.
"""

import asyncio
import json
import sys
from uuid import uuid4

import grpc
import httpx
from a2a.client import ClientConfig, create_client
from a2a.helpers import get_message_text, get_text_parts
from a2a.types import GetTaskRequest, Message, Part, Role, SendMessageRequest, TaskState
from a2a.utils.errors import A2AError


async def main(url: str, binding: str, mode: str, *texts: str) -> None:
    async with httpx.AsyncClient(timeout=30) as http:
        config = ClientConfig(
            streaming=mode == "stream",
            httpx_client=http,
            supported_protocol_bindings=[binding],
            grpc_channel_factory=lambda address: grpc.aio.insecure_channel(address.removeprefix("http://")),
        )
        client = await create_client(url, config)
        waiting = {}
        for text in texts:
            message = Message(message_id=str(uuid4()), role=Role.ROLE_USER, parts=[Part(text=text)], **waiting)
            try:
                if text.startswith("get "):
                    responses, task_id = [], text.removeprefix("get ")
                else:
                    responses = [response async for response in client.send_message(SendMessageRequest(message=message))]
                    task_id = waiting.get("task_id") or responses[0].task.id
                task = await client.get_task(GetTaskRequest(id=task_id))
            except A2AError as error:
                print(json.dumps({"error": type(error).__name__}))
                continue
            waits = task.status.state == TaskState.TASK_STATE_INPUT_REQUIRED
            waiting = {"task_id": task.id, "context_id": task.context_id} if waits else {}
            turn = {
                "id": task.id,
                "events": len(responses),
                "state": TaskState.Name(task.status.state),
                "said": get_message_text(task.status.message),
                "artifacts": ["".join(get_text_parts(artifact.parts)) for artifact in task.artifacts],
                "fileSizes": [len(part.raw) for artifact in task.artifacts for part in artifact.parts if part.raw],
            }
            print(json.dumps(turn))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
