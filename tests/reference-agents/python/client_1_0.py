"""Holds one task's conversation through the official client: client_1_0.py URL stream|block TEXT...

Each text after the first answers the task. Prints, for each turn, a line of JSON with what the client understood.
"""

import asyncio
import json
import sys
from uuid import uuid4

import httpx
from a2a.client import ClientConfig, create_client
from a2a.helpers import get_message_text, get_text_parts
from a2a.types import GetTaskRequest, Message, Part, Role, SendMessageRequest, TaskState


async def main(url: str, mode: str, *texts: str) -> None:
    async with httpx.AsyncClient(trust_env=False, timeout=30) as http:
        client = await create_client(url, ClientConfig(streaming=mode == "stream", httpx_client=http))
        task_id = context_id = None
        for text in texts:
            message = Message(
                message_id=str(uuid4()), role=Role.ROLE_USER, parts=[Part(text=text)], task_id=task_id, context_id=context_id
            )
            responses = [response async for response in client.send_message(SendMessageRequest(message=message))]
            task = await client.get_task(GetTaskRequest(id=responses[0].task.id))
            task_id, context_id = task.id, task.context_id
            turn = {
                "id": task.id,
                "events": len(responses),
                "state": TaskState.Name(task.status.state),
                "said": get_message_text(task.status.message),
                "artifacts": ["".join(get_text_parts(artifact.parts)) for artifact in task.artifacts],
            }
            print(json.dumps(turn))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
