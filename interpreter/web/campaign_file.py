"""The routes for a campaign's file as a whole: export, backups, repair, and writing its rules out again."""

import os
from io import BytesIO

from flask import Blueprint, Response, g, render_template, send_file

from ..api.campaign_files import CampaignFile
from ..messages import BadCall, Error, Json, M, say
from .server.request_body import body_field
from .server.served_game import no_campaign
from .server.wording import explained

campaign_file_routes = Blueprint("campaign_file", __name__, url_prefix="/part")


def served_file() -> CampaignFile:
    """Return the file of the campaign that this request is about. Raise an error if it is about a game."""
    if not g.served.is_campaign:
        raise no_campaign()
    return CampaignFile(g.served.target)


@campaign_file_routes.get("/export")
def export() -> Response:
    """Return the whole campaign as a YAML file to download."""
    file = served_file()
    text = "".join(line + "\n" for line in file.export().lines)
    name = os.path.basename(file.export_name)
    return send_file(BytesIO(text.encode()), "application/yaml", as_attachment=True, download_name=name)


@campaign_file_routes.post("/file")
def change_file() -> Json:
    """Repair the campaign, write its rules out, or restore a backup, and return a dialog that tells of it."""
    job = body_field("form", str)
    file = served_file()
    try:
        if job == "repair":
            said = file.repair()
        elif job == "write_rules":
            said = file.write_rules(g.folder.may_write)
        elif job == "restore":
            said = _restore(file, body_field("about", str))
        else:
            raise BadCall(M("there is no such page"))
    except Error as error:
        return {"dialog": render_template("dialog.html", again={}, problem=explained(error, g.lang))}
    answer = "\n".join(say(sentence, g.lang) for sentence in said)
    return {"done": True, "dialog": render_template("dialog.html", again={}, answer=answer), "go": g.address.to()}


def _restore(file: CampaignFile, name: str) -> list[M]:
    for sound in file.sound_backups():
        if sound.backup.name == name:
            return file.restore(sound)
    raise BadCall(M('there is no backup "{name}"', name=name))
