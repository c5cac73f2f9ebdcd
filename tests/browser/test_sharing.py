"""Links, presentations and the embedded view, as a teacher and a class use them."""

import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 760}, "is_mobile": True, "has_touch": True}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.fixture
def course_site():
    """Serves the text that is put in its `page`. To a browser, localhost and 127.0.0.1 are different sites."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(site.page.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        threading.Thread(target=site.serve_forever, args=[0.01]).start()
        site.url = f"http://localhost:{site.server_port}/"
        yield site
        site.shutdown()


def test_a_link_shows_the_chosen_controls_on_a_phone_and_in_a_frame_until_it_is_revoked(new_editor, course_site):
    teacher = new_editor().open("/examples/xor")
    teacher.press("Share")
    url = teacher.read_out("share-url").inner_text()
    for control in ("Data", "Editing", "Table"):
        teacher.press(f"Show {control}")
    teacher.type_into("Link title", 'Week "3" <b>')
    expect(teacher.read_out("embed-snippet")).to_contain_text("Week")

    teacher.press("Close")
    teacher.press("Share")
    expect(teacher.field("Link title")).to_have_value('Week "3" <b>')
    teacher.page.get_by_text("Embed it in a page").click()

    phone = new_editor(**PHONE).open(url)
    expect(phone.page).to_have_title('Week "3" <b> · Sinir')
    assert [button(phone.page, name).count() for name in ("Table", "Wire", "Try it")] == [0, 0, 1]
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 390
    phone.page.keyboard.press("Shift+N")
    phone.page.mouse.dblclick(*phone.at(30, 200))
    button(phone.page, "Train").tap()
    expect(phone.read_out("epoch")).not_to_have_text("0")
    phone.expect_size(5, 6)

    course_site.page = teacher.read_out("embed-snippet").inner_text() + f'<iframe src="{url}"></iframe>'
    course = phone.page.context.browser.new_page(viewport={"width": 1200, "height": 800})
    course.goto(course_site.url)
    embedded, ordinary = (course.locator("iframe").nth(place).content_frame for place in (0, 1))
    embedded.get_by_label("Rate", exact=True).fill("0.25")
    button(embedded, "Train").click()
    expect(embedded.get_by_test_id("epoch")).not_to_have_text("0")
    assert (ordinary.locator("#app").count(), course.context.cookies()) == (0, [])
    course.close()

    teacher.press("My links")
    teacher.press('Revoke Week "3" <b>')
    teacher.press("Revoke for good")
    expect(teacher.page.get_by_text("There are none.")).to_be_visible()
    assert phone.page.reload().status == 404


def test_a_class_follows_a_presentation_and_a_copy_moves_to_another_browser(new_editor):
    teacher = new_editor().open("/examples/xor")
    teacher.command("add a hidden")
    teacher.press("Share")
    teacher.press("Present")
    teacher.press("Start presenting")
    url = teacher.read_out("share-url").inner_text()
    teacher.page.keyboard.press("Escape")

    student = new_editor().open(url)
    student.expect_size(6, 6)
    student.page.keyboard.press("t")
    expect(button(student.page, "Train")).to_have_count(0)
    expect(student.field("Rate")).to_be_disabled()
    teacher.press("Undo")
    teacher.command("write a lesson")
    teacher.press("Add a step")
    expect(student.read_out("lesson-place")).to_have_text("2 of 2")
    teacher.press("Back one step")
    expect(student.read_out("lesson-place")).to_have_text("1 of 2")
    teacher.type_into("Rate", "0.4")
    teacher.train_to_the_end()
    expect(student.read_out("epoch")).to_have_text(teacher.read_out("epoch").inner_text())
    expect(student.field("Rate")).to_have_value("0.4")
    assert student.curve() == teacher.curve()
    student.page.set_viewport_size({"width": 1280, "height": 600})
    student.expect_accessible()

    late = new_editor(beside=student).open(url)
    assert late.curve() == teacher.curve()
    late.press("Take a copy")
    expect(late.page).to_have_url(re.compile("/p/"))
    late.wait_until_saved()
    assert late.weights() == teacher.weights()

    teacher.press("Presenting")
    teacher.press("Show Learning")
    expect(student.field("Rate")).to_have_count(0)
    teacher.press("Stop presenting")
    expect(student.read_out("live")).to_have_text("The presentation has ended")
    student.expect_size(5, 6)

    late.type_into("Title", "Homework")
    late.wait_until_saved()
    teacher.page.keyboard.press("Escape")
    for editor in (late, teacher):
        editor.command("my networks")
        editor.page.get_by_text("Move to another browser").click()
    late.press("Make a recovery key")
    teacher.type_into("Recovery key", "1234")
    expect(teacher.page.get_by_role("alert")).to_contain_text("no such recovery key")
    teacher.type_into("Recovery key", late.read_out("recovery-key").inner_text())
    for title in ("Homework", "XOR"):
        expect(teacher.page.get_by_role("link", name=f"Open {title}")).to_be_visible()
