"""The stand-in's question import. It reads XML only; GIFT is tested on real sites."""

from xml.etree.ElementTree import fromstring

FRACTIONS = {0, 25, 50, 75, 100}  # a few of those on Moodle's list


def import_batch(bank, batch):
    category, before, results = batch["category"][-1], len(bank), []
    for place, item in enumerate(batch["items"]):
        node = fromstring(item["text"])[0]
        answers = {
            one.findtext("text"): float(one.get("fraction")) for one in node.findall("answer")
        }
        known = [one for one in bank if one["category"] == category]
        if any(one["hash"] == item["hash"] for one in known):
            results.append({"status": "exists"})
        elif any(one["key"] == item["key"] for one in known):
            results.append({"status": "changed"})
        elif not FRACTIONS.issuperset(answers.values()):
            results.append({"status": "refused", "reason": "Grades do not match grade options."})
        elif node.get("type") == "multichoice" and len(answers) < 2:  # found only while saving
            del bank[before:]
            results = [{"status": "again"}] * len(batch["items"])
            results[place] = {"status": "refused", "reason": "It requires at least 2 choices."}
            break
        else:
            results.append({"status": "added"})
            bank.append(
                item
                | {
                    "type": node.get("type"),
                    "text": node.findtext("questiontext/text"),
                    "reference": node.findtext("graderinfo/text", ""),
                    "right": [text for text, fraction in answers.items() if fraction == 100],
                    "status": "draft" if item["draft"] else "ready",
                    "category": category,
                    "tags": [tag.text for tag in node.findall("tags/tag/text")],
                }
            )
    return {"results": results}
