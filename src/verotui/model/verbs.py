"""Verbs that are also what a button says, so that "Delete order 12" needs no "click"."""

_LISTED = (
    "accept acknowledge activate add allow apply approve archive assign authorize authorise back block book bookmark "
    "browse buy calculate cancel change checkout clear clone close compare complete compose confirm connect continue "
    "convert copy create deactivate decline decrease decrement delete deny deploy disable discard disconnect dismiss "
    "download duplicate edit enable execute exit export favorite favourite filter find finish flag follow forward "
    "generate get hide import increase increment insert install invite join launch leave like list load lock log login "
    "logout manage mark merge modify move mute next pause pay pin place play post preview previous print proceed "
    "publish purchase redeem redo refresh refund register reject reload remove rename reopen reply request resend "
    "reserve reset resolve restart restore resume retry return revert review revoke run save schedule search send "
    "share show sign signin signout signup skip star start stop submit subscribe sync transfer trash try unarchive "
    "undo unlock unpin unpublish unsubscribe update upgrade upload validate view vote watch"
)
LABEL_VERBS = tuple(_LISTED.split())
